// A chip with things wired to it. Flash, switches and the clock outlive each reset.
const { Chip } = require("./chip");
const { Part, attachController, attachPins, setLines } = require("./i2c");
const { attachPiezo } = require("./piezo");
const { Wires } = require("./wires");

const LED = 25;
const GPIO_IN = 0x004;
const NANOS_PER_MS = 1e6;

class Board {
  // `wiring` has the `displays` (name, sda, scl, reset, address) and the pin of the `piezo`.
  constructor({ rom, flash, wiring, seed, maySprint }, cable) {
    Object.assign(this, { rom, wiring, cable, maySprint });
    this.randomState = seed + 1;
    this.switches = [];
    this.planned = []; // switches to close or open, soonest first
    this.startNanos = 0; // when the present chip came out of reset
    this.earlierAsleepNanos = 0;
    this.lastPinReadMs = 0;
    this.asleepAtPinRead = 0;
    this.log = emptyLog();
    this.parts = wiring.displays.map(
      (display) =>
        new Part(display, (bytes) =>
          this.log.writes.push([this.ms, display.name, Buffer.from(bytes).toString("hex")]),
        ),
    );
    this.reset(flash);
  }

  get ms() {
    return (this.startNanos + this.chip.clock.nanos) / NANOS_PER_MS;
  }

  get asleepMs() {
    return (this.earlierAsleepNanos + this.chip.asleepNanos) / NANOS_PER_MS;
  }

  reset(flash = this.chip.flash) {
    if (this.chip) {
      this.startNanos += this.chip.clock.nanos;
      this.earlierAsleepNanos += this.chip.asleepNanos;
    }
    const logFlashWrite = (nanos) => this.log.flashWrites.push([this.ms, nanos / NANOS_PER_MS]);
    this.chip = new Chip(this.rom, flash, () => this.randomBit(), logFlashWrite);
    this.chip.maySprint = this.maySprint;
    const { rp2040 } = this.chip;
    this.wires = new Wires(rp2040, this.switches);
    for (const part of this.parts) attachPins(this.wires, part);
    for (const index of [0, 1]) attachController(rp2040, index, this.parts);
    this.wires.watch(LED, (lit) => this.log.led.push([this.ms, lit]));
    if (this.wiring.piezo !== null) {
      attachPiezo(rp2040, this.wiring.piezo, (hertz) => this.log.tones.push([this.ms, hertz]));
    }
    this.timePinReads(rp2040.sio);
    this.cable.attach(rp2040.usbCtrl);
  }

  randomBit() {
    this.randomState = (Math.imul(this.randomState, 1664525) + 1013904223) >>> 0;
    return this.randomState >>> 31;
  }

  // Logs each stretch of over a millisecond in which the program read no pin, and its time awake.
  timePinReads(sio) {
    const read = sio.readUint32.bind(sio);
    sio.readUint32 = (offset) => {
      if (offset === GPIO_IN) {
        const gap = this.ms - this.lastPinReadMs;
        const slept = this.asleepMs - this.asleepAtPinRead;
        if (gap > 1) this.log.blindSpells.push([this.lastPinReadMs, gap, gap - slept]);
        this.lastPinReadMs = this.ms;
        this.asleepAtPinRead = this.asleepMs;
      }
      return read(offset);
    };
  }

  changeDisplay(name, changes) {
    const part = this.parts[this.wiring.displays.findIndex((display) => display.name === name)];
    setLines(this.wires, Object.assign(part, changes));
  }

  plan(ms, pins, closed) {
    this.planned.push({ ms, pins, closed });
    this.planned.sort((one, other) => one.ms - other.ms);
  }

  setSwitch({ pins, closed }) {
    const index = this.switches.findIndex(([one, other]) => one === pins[0] && other === pins[1]);
    if (index >= 0) this.switches.splice(index, 1);
    if (closed) this.switches.push(pins);
    for (const pin of pins) this.wires.settle(pin);
  }

  run(ms) {
    const end = this.ms + ms;
    do {
      while (this.planned[0]?.ms <= this.ms) this.setSwitch(this.planned.shift());
      const stop = Math.min(end, this.planned[0]?.ms ?? end);
      this.chip.runUntil(Math.ceil(stop * NANOS_PER_MS - this.startNanos) + 1);
      if (this.chip.wantsReset) {
        this.log.resets.push(this.ms);
        this.reset();
      }
    } while (this.ms < end);
  }

  // The clocks, and everything logged since the last report.
  report() {
    const { log } = this;
    this.log = emptyLog();
    return { ms: this.ms, asleepMs: this.asleepMs, stackBytes: this.chip.stackBytes, ...log };
  }
}

function emptyLog() {
  return { writes: [], led: [], tones: [], flashWrites: [], blindSpells: [], resets: [] };
}

module.exports = { Board };
