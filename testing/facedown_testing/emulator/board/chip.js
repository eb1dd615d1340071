// One RP2040 from reset to the next reset, with what rp2040js leaves out: writes to flash,
// the ring oscillator's random bit, a count of the time spent asleep, and the depth of the stack.
const { Simulator } = require("rp2040js");
const { Sprinter } = require("./sprint");

const NANOS_PER_CYCLE = 8; // 125 MHz
const MOST_CYCLES = 1e6; // in one sprint
const ERASE_NANOS = 45e6; // a 4096-byte sector
const PROGRAM_NANOS = 0.4e6; // a 256-byte page
const FLASH_START = 0x10000000;
const RAM_START = 0x20000000;
const ROM_TABLE_POINTER = 0x14;
const RING_OSCILLATOR = 0x40060;
const RANDOM_BIT = 0x1c;
const WATCHDOG = 0x40058;
const STACK_TOP = 0x20042000;
const SP = 13;
const PC = 15;
const SILENT = { debug() {}, info() {}, warn() {}, error() {} };

class Chip {
  constructor(rom, flash, randomBit, onFlashWrite) {
    const { rp2040, clock } = new Simulator();
    this.rp2040 = rp2040;
    this.clock = clock;
    this.onFlashWrite = onFlashWrite;
    this.asleepNanos = 0;
    this.wantsReset = false;
    this.maySprint = true;

    rp2040.logger = SILENT;
    rp2040.loadBootrom(rom);
    this.eraseEntry = this.romFunction("RE");
    this.programEntry = this.romFunction("RP");
    this.sprinter = new Sprinter(rp2040, [this.eraseEntry, this.programEntry]);
    this.flash = rp2040.flash;
    this.flash.set(flash);
    rp2040.core.PC = FLASH_START;

    rp2040.peripherals[RING_OSCILLATOR].readUint32 = (offset) =>
      offset === RANDOM_BIT ? randomBit() : 0xffffffff;
    const watchdog = rp2040.peripherals[WATCHDOG];
    watchdog.onWatchdogTrigger = () => {
      watchdog.alarm.enable = false; // or it fires again at once, for ever
      this.wantsReset = true;
    };
  }

  // The most that were in use.
  get stackBytes() {
    return Math.max(0, STACK_TOP - this.sprinter.lowestStack);
  }

  romFunction(name) {
    const code = name.charCodeAt(0) | (name.charCodeAt(1) << 8);
    let entry = this.rp2040.readUint16(ROM_TABLE_POINTER);
    while (this.rp2040.readUint16(entry) !== code) entry += 4;
    return this.rp2040.readUint16(entry + 2) & ~1;
  }

  // Runs until the chip's own clock reads `limit`, or the program resets the chip.
  runUntil(limit) {
    const { clock, sprinter, eraseEntry, programEntry } = this;
    const { core } = this.rp2040;
    const { registers } = core;
    while (clock.nanos < limit && !this.wantsReset) {
      const pc = registers[PC] & ~1;
      if (core.waiting) {
        const nap = Math.min(clock.nextAlarm?.nanos ?? limit, limit) - clock.nanos;
        this.asleepNanos += nap;
        clock.tick(nap);
      } else if (pc === eraseEntry) {
        this.erase(registers[0], registers[1]);
      } else if (pc === programEntry) {
        this.program(registers[0], registers[1], registers[2]);
      } else {
        clock.tick(core.executeInstruction() * NANOS_PER_CYCLE);
        if (registers[SP] < sprinter.lowestStack) sprinter.lowestStack = registers[SP];
        if (this.maySprint && !core.waiting && !core.interruptsUpdated && !this.wantsReset) {
          const until = Math.min(clock.nextAlarm?.nanos ?? limit, limit);
          const budget = Math.min(MOST_CYCLES, Math.ceil((until - clock.nanos) / NANOS_PER_CYCLE));
          clock.tick(sprinter.run(budget | 0) * NANOS_PER_CYCLE);
        }
      }
    }
  }

  erase(offset, count) {
    this.flash.fill(0xff, offset, offset + count);
    this.finishFlashWrite((count / 4096) * ERASE_NANOS);
  }

  program(offset, source, count) {
    const { sram } = this.rp2040;
    for (let i = 0; i < count; i++) this.flash[offset + i] &= sram[source - RAM_START + i];
    this.finishFlashWrite((count / 256) * PROGRAM_NANOS);
  }

  finishFlashWrite(nanos) {
    const { core } = this.rp2040;
    this.onFlashWrite(nanos);
    this.clock.tick(nanos);
    core.PC = core.LR & ~1;
  }
}

module.exports = { Chip };
