// A part on an I2C bus, reached through a controller of the chip or by toggling its two pins.
// It acknowledges its address and hands on each write whole; what the bytes mean is not known here.
const FUNCTION_I2C = 3;
const RAW_STATUS = 0x34;
const TX_EMPTY = 1 << 4;
const BITS_PER_BYTE = 9; // with the acknowledgement

class Part {
  constructor({ sda, scl, reset, address }, onWrite) {
    Object.assign(this, { sda, scl, reset, address, onWrite }); // unplugged, its address is null
    this.needsReset = reset !== null; // it is deaf until that pin has been pulsed
    this.hardwareLimit = Infinity; // bytes that it takes at once from a controller
    this.holdsSdaFor = 0; // this many clock pulses
    this.bytes = null; // null unless this part is being addressed
  }

  select(address) {
    this.bytes = address === this.address && !this.needsReset ? [] : null;
    return this.bytes !== null;
  }

  stop() {
    if (this.bytes?.length) this.onWrite(this.bytes);
    this.bytes = null;
  }
}

// Gives a controller real bus time: each byte completes from an alarm.
function attachController(rp2040, index, parts) {
  const controller = rp2040.i2c[index];
  const { clock, gpio } = rp2040;
  const isWired = ({ sda, scl }) =>
    [sda, scl].every(
      (pin) => gpio[pin].functionSelect === FUNCTION_I2C && ((pin >> 1) & 1) === index,
    );
  let part = null;
  let finishByte = null;
  const alarm = clock.createAlarm(() => {
    const finish = finishByte;
    finishByte = null;
    finish();
  });
  const afterOneByte = (finish) => {
    const cyclesPerBit = controller.sclHighPeriod + controller.sclLowPeriod;
    finishByte = finish;
    alarm.schedule((BITS_PER_BYTE * cyclesPerBit * 1e9) / rp2040.clkSys);
  };
  const acknowledge = (complete, acknowledged) => {
    complete.call(controller, acknowledged);
    // The SDK waits for this flag even after a refusal, and only then reports EIO.
    if (!acknowledged) controller.setInterrupts(TX_EMPTY);
  };

  controller.onConnect = (address) =>
    afterOneByte(() => {
      part = parts.find(
        (candidate) => isWired(candidate) && !candidate.holdsSdaFor && candidate.select(address),
      );
      acknowledge(controller.completeConnect, Boolean(part));
    });
  controller.onWriteByte = (byte) =>
    afterOneByte(() => {
      if (part.bytes?.length >= part.hardwareLimit) part.bytes = null;
      part.bytes?.push(byte);
      acknowledge(controller.completeWrite, part.bytes !== null);
    });
  controller.onStop = () => {
    part?.stop();
    controller.completeStop();
  };

  // The SDK spins on the status while a byte goes out. Skipping to the end of that wait
  // leaves emulated time the same and saves most of the real time that a redraw takes.
  const read = controller.readUint32.bind(controller);
  let lastStatus = null;
  controller.readUint32 = (offset) => {
    const spinning = offset === RAW_STATUS && read(offset) === lastStatus;
    if (spinning && finishByte) clock.tick(clock.nanosToNextAlarm);
    const value = read(offset);
    lastStatus = offset === RAW_STATUS ? value : null;
    return value;
  };
}

// Decodes the pins themselves: `SoftI2C` works this way, and so does every `scan()`.
function attachPins(wires, part) {
  const { sda, scl } = part;
  let bits = null; // null outside a transaction
  let byte = 0;
  let addressed = false;

  wires.watch(sda, (high) => {
    if (!wires.levels[scl]) return; // data moves while the clock is low; else start or stop
    part.stop();
    bits = high ? null : 0;
    addressed = false;
  });
  wires.watch(scl, (high) => {
    if (!high && part.holdsSdaFor) wires.holdLow(sda, --part.holdsSdaFor > 0);
    if (bits === null || part.holdsSdaFor) return;
    if (high) {
      if (bits++ < 8) byte = ((byte << 1) | wires.levels[sda]) & 0xff;
    } else if (bits === 8) {
      if (addressed) part.bytes?.push(byte);
      else part.select(byte >> 1);
      addressed = true;
      wires.holdLow(sda, part.bytes !== null);
    } else if (bits === BITS_PER_BYTE) {
      bits = 0;
      wires.holdLow(sda, false);
    }
  });
  if (part.reset !== null) wires.watch(part.reset, (high) => (part.needsReset = !high));
  setLines(wires, part);
}

// The pull-ups are on the part, and go when it is unplugged.
function setLines(wires, part) {
  wires.holdLow(part.sda, part.holdsSdaFor > 0);
  for (const pin of [part.sda, part.scl]) wires.pullUp(pin, part.address !== null);
}

module.exports = { Part, attachController, attachPins, setLines };
