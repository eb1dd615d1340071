// The voltage on each pin: what drives it, what pulls it, and which closed switches join it to others.
const { GPIOPinState } = require("rp2040js");

const GROUND = -1;
const RISE_NANOS = 20e3; // of a long wire that has only the chip's own weak pull-up

class Wires {
  // `switches` lists the closed ones as [pin, pin or GROUND]. It outlives the chip.
  constructor(rp2040, switches) {
    this.pins = rp2040.gpio;
    this.clock = rp2040.clock;
    this.switches = switches;
    this.levels = this.pins.map(() => false);
    this.pulledUp = new Set(); // by a resistor outside the chip
    this.heldLow = new Set(); // by a part outside the chip
    this.watchers = new Map();
    for (const pin of this.pins) pin.addListener(() => this.settle(pin.index));
  }

  watch(pin, onChange) {
    this.watchers.set(pin, onChange);
  }

  holdLow(pin, held) {
    if (held) this.heldLow.add(pin);
    else this.heldLow.delete(pin);
    this.settle(pin);
  }

  pullUp(pin, pulled) {
    if (pulled) this.pulledUp.add(pin);
    else this.pulledUp.delete(pin);
    this.settle(pin);
  }

  joinedTo(pin) {
    const net = new Set([pin]);
    for (const member of net) {
      for (const [one, other] of this.switches) {
        if (one === member) net.add(other);
        if (other === member) net.add(one);
      }
    }
    return [...net];
  }

  isLow(pin) {
    return pin === GROUND || this.heldLow.has(pin) || this.pins[pin].value === GPIOPinState.Low;
  }

  risesQuickly(pin) {
    return this.pulledUp.has(pin) || this.pins[pin].value === GPIOPinState.High;
  }

  isHigh(pin) {
    return this.risesQuickly(pin) || this.pins[pin].value === GPIOPinState.InputPullUp;
  }

  settle(pin, hasHadTime = false) {
    const net = this.joinedTo(pin);
    const level = !net.some((p) => this.isLow(p)) && net.some((p) => this.isHigh(p));
    if (level && !hasHadTime && !net.some((p) => this.risesQuickly(p))) {
      this.clock.createAlarm(() => this.settle(pin, true)).schedule(RISE_NANOS);
      return;
    }
    for (const member of net) {
      // Only on a change: rp2040js latches an edge each time an input is set.
      if (member !== GROUND && this.levels[member] !== level) {
        this.levels[member] = level;
        this.pins[member].setInputValue(level);
        this.watchers.get(member)?.(level);
      }
    }
  }
}

module.exports = { Wires };
