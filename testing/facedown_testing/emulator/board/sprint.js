// Runs the common Thumb instructions several times as fast as rp2040js, in the same number of
// cycles. It stops before any other instruction, and before one that touches a peripheral, and
// leaves those to rp2040js. A test holds the two to the same timing.

// ROM, flash and RAM lie 2 MB apart in one buffer.
const REGION_BYTES = 0x200000;
const isMemory = (address) => (address & 0xcfe00000) === 0;
const isRam = (address) => address >>> 21 === 0x100;
const place = (address) => ((address >>> 7) & 0x600000) | (address & 0x1fffff);
const [SP, LR, PC] = [13, 14, 15];
// Each load or store is one of these, numbered as in the instructions with a register offset.
const [STR, STRH, STRB, LDRSB, LDR, LDRH, LDRB, LDRSH] = [0, 1, 2, 3, 4, 5, 6, 7];

class Sprinter {
  // It never calls either of the two `traps`, which are addresses in the ROM.
  constructor(rp2040, traps) {
    const buffer = new ArrayBuffer(4 * REGION_BYTES);
    this.bytes = new Uint8Array(buffer);
    this.halves = new Uint16Array(buffer);
    this.words = new Int32Array(buffer);
    this.core = rp2040.core;
    this.registers = new Int32Array(rp2040.core.registers.buffer);
    this.traps = traps;
    this.lowestStack = 0x7fffffff;

    this.words.set(rp2040.bootrom);
    const ramBytes = rp2040.sram.length;
    rp2040.flash = new Uint8Array(buffer, REGION_BYTES, REGION_BYTES);
    rp2040.flashView = new DataView(buffer, REGION_BYTES, REGION_BYTES);
    rp2040.sram = new Uint8Array(buffer, 2 * REGION_BYTES, ramBytes);
    rp2040.sramView = new DataView(buffer, 2 * REGION_BYTES, ramBytes);
  }

  // Gives the cycles used, which pass `budget` by one instruction at most.
  run(budget) {
    const { core, bytes, halves, words, registers: r } = this;
    const [trap, otherTrap] = this.traps;
    let { N: n, Z: z, C: c, V: v } = core;
    let pc = r[PC] & ~1;
    let cycles = 0;

    running: while (cycles < budget && pc !== trap && pc !== otherTrap) {
      const op = halves[place(pc) >> 1];
      const low = op & 7;
      const middle = (op >> 3) & 7;
      const high = (op >> 8) & 7;
      const five = (op >> 6) & 31;
      // Decoding leaves one of three jobs: a sum, a result that sets two flags, or an access.
      let target = low;
      let first = 0;
      let second = 0;
      let carry = -1;
      let access = -1;

      switch (op >> 11) {
        case 0: // LSLS
          first = r[middle] << five;
          if (five) c = ((r[middle] >>> (32 - five)) & 1) !== 0;
          break;
        case 1: // LSRS
          first = five ? (r[middle] >>> five) | 0 : 0;
          c = ((r[middle] >>> (five - 1)) & 1) !== 0;
          break;
        case 2: // ASRS
          first = r[middle] >> (five || 31);
          c = ((r[middle] >>> (five - 1)) & 1) !== 0;
          break;
        case 3: // ADDS or SUBS, of a register or three bits
          first = r[middle];
          carry = (op >> 9) & 1;
          second = (op & 0x400 ? five & 7 : r[five & 7]) ^ -carry;
          break;
        case 4: // MOVS
          target = high;
          first = op & 255;
          break;
        case 5: // CMP
        case 6: // ADDS
        case 7: // SUBS
          target = op >> 11 === 5 ? -1 : high;
          first = r[high];
          carry = (op >> 11) & 1;
          second = (op & 255) ^ -carry;
          break;
        case 8: {
          const anyTarget = low | ((op >> 4) & 8);
          const anySource = (op >> 3) & 15;
          first = r[low];
          second = r[middle];
          switch (op & 0x400 ? 16 + (high & 3) : five) {
            case 0: // ANDS
              first &= second;
              break;
            case 1: // EORS
              first ^= second;
              break;
            case 2: // LSLS
              if (second < 0 || second > 31) break running;
              if (second) c = ((first >>> (32 - second)) & 1) !== 0;
              first <<= second;
              break;
            case 4: // ASRS
              if (second < 1 || second > 31) break running;
              c = ((first >>> (second - 1)) & 1) !== 0;
              first >>= second;
              break;
            case 5: // ADCS
              carry = c ? 1 : 0;
              break;
            case 6: // SBCS
              second = ~second;
              carry = c ? 1 : 0;
              break;
            case 8: // TST
              target = -1;
              first &= second;
              break;
            case 9: // NEGS
              first = 0;
              second = ~second;
              carry = 1;
              break;
            case 10: // CMP
            case 17:
              target = -1;
              first = op & 0x400 ? r[anyTarget] : first;
              second = ~(op & 0x400 ? r[anySource] : second);
              carry = 1;
              break;
            case 12: // ORRS
              first |= second;
              break;
            case 13: // MULS
              first = Math.imul(first, second);
              break;
            case 14: // BICS
              first &= ~second;
              break;
            case 15: // MVNS
              first = ~second;
              break;
            case 16: // ADD
            case 18: // MOV
              if (anyTarget === SP || anySource === PC) break running;
              if (anyTarget === PC) {
                if (high === 4) break running;
                pc = r[anySource] & ~1;
                cycles += 2;
              } else {
                r[anyTarget] = r[anySource] + (high === 4 ? r[anyTarget] : 0);
                pc += 2;
                cycles += 1;
              }
              continue;
            case 19: // BX or BLX, unless it returns from an interrupt
              first = r[anySource];
              if (!isMemory(first)) break running;
              if (op & 128) r[LR] = pc + 3;
              pc = first & ~1;
              cycles += 2;
              continue;
            default:
              break running;
          }
          break;
        }
        case 9: // LDR of a literal
          access = LDR;
          target = high;
          first = ((pc + 4) & ~3) + 4 * (op & 255);
          break;
        case 10:
        case 11:
          access = (op >> 9) & 7;
          first = (r[middle] + r[five & 7]) | 0;
          break;
        case 12:
        case 13:
          access = op & 0x800 ? LDR : STR;
          first = (r[middle] + 4 * five) | 0;
          break;
        case 14:
        case 15:
          access = op & 0x800 ? LDRB : STRB;
          first = (r[middle] + five) | 0;
          break;
        case 16:
        case 17:
          access = op & 0x800 ? LDRH : STRH;
          first = (r[middle] + 2 * five) | 0;
          break;
        case 18:
        case 19:
          access = op & 0x800 ? LDR : STR;
          target = high;
          first = r[SP] + 4 * (op & 255);
          break;
        case 21: // ADD to the stack pointer, into a register
          r[high] = r[SP] + 4 * (op & 255);
          pc += 2;
          cycles += 1;
          continue;
        case 22:
          if (high === 0) {
            r[SP] += (op & 128 ? -4 : 4) * (op & 127);
          } else if (high === 2) {
            const shift = op & 64 ? 24 : 16; // SXTH, SXTB, UXTH or UXTB
            r[low] = op & 128 ? (r[middle] << shift) >>> shift : (r[middle] << shift) >> shift;
          } else if (high === 4 || high === 5) {
            let at = r[SP] >> 2; // PUSH
            if (op & 256) words[place(--at << 2) >> 2] = r[LR];
            for (let each = 7; each >= 0; each--) {
              if (op & (1 << each)) {
                words[place(--at << 2) >> 2] = r[each];
                cycles += 1;
              }
            }
            r[SP] = at << 2;
          } else {
            break running;
          }
          if (r[SP] < this.lowestStack) this.lowestStack = r[SP];
          pc += 2;
          cycles += 1;
          continue;
        case 23: // POP. A handler's is left alone, since it may return from an interrupt.
        case 24: // STMIA
        case 25: {
          // LDMIA
          const base = op >> 11 === 23 ? SP : high;
          const isStore = op >> 11 === 24;
          let address = r[base];
          if (base === SP && ((high & 6) !== 4 || core.IPSR)) break running;
          if (!(isStore ? isRam(address) : isMemory(address))) break running;
          for (let each = 0; each < 8; each++) {
            if (op & (1 << each)) {
              if (isStore) words[place(address) >> 2] = r[each];
              else r[each] = words[place(address) >> 2];
              address += 4;
              cycles += 1;
            }
          }
          pc += 2;
          cycles += 1;
          if (base === SP && op & 256) {
            pc = words[place(address) >> 2] & ~1;
            address += 4;
            cycles += 2;
          }
          if (base === SP || !(op & (1 << base))) r[base] = address;
          continue;
        }
        case 26:
        case 27: {
          // B, on a condition. An odd one is the opposite of the one before it.
          let holds = false;
          switch ((op >> 9) & 7) {
            case 0:
              holds = z;
              break;
            case 1:
              holds = c;
              break;
            case 2:
              holds = n;
              break;
            case 3:
              holds = v;
              break;
            case 4:
              holds = c && !z;
              break;
            case 5:
              holds = n === v;
              break;
            case 6:
              holds = n === v && !z;
              break;
            default:
              break running;
          }
          const isTaken = op & 256 ? !holds : holds;
          pc += isTaken ? 4 + ((op << 24) >> 23) : 2;
          cycles += isTaken ? 2 : 1;
          continue;
        }
        case 28: // B
          pc += 4 + ((op << 21) >> 20);
          cycles += 2;
          continue;
        case 30: // BL, within 4 MB
          second = halves[(place(pc) >> 1) + 1];
          if (second >> 11 !== 31) break running;
          r[LR] = pc + 5;
          pc += 4 + (((op << 21) >> 9) | ((second & 0x7ff) << 1));
          cycles += 3;
          continue;
        default:
          break running;
      }

      if (access >= 0) {
        if (!(access <= STRB ? isRam(first) : isMemory(first))) break;
        const at = place(first);
        if (access === LDR) r[target] = words[at >> 2];
        else if (access === STR) words[at >> 2] = r[target];
        else if (access === LDRB) r[target] = bytes[at];
        else if (access === STRB) bytes[at] = r[target];
        else if (access === LDRH) r[target] = halves[at >> 1];
        else if (access === STRH) halves[at >> 1] = r[target];
        else if (access === LDRSB) r[target] = (bytes[at] << 24) >> 24;
        else if (access === LDRSH) r[target] = (halves[at >> 1] << 16) >> 16;
        cycles += 1;
      } else {
        if (carry >= 0) {
          const sum = (first + second + carry) | 0;
          c = ((first & second) | ((first | second) & ~sum)) < 0;
          v = ((first ^ sum) & (second ^ sum)) < 0;
          first = sum;
        }
        if (target >= 0) r[target] = first;
        n = first < 0;
        z = first === 0;
      }
      pc += 2;
      cycles += 1;
    }
    r[PC] = pc;
    core.N = n;
    core.Z = z;
    core.C = c;
    core.V = v;
    return cycles;
  }
}

module.exports = { Sprinter };
