// Hears the piezo by reading its PWM settings, since rp2040js's own PWM edges sometimes stall.
const FUNCTION_PWM = 4;
const IO_BANK = 0x40014;

function pitch(rp2040, pin) {
  const { csr, div, top, cc } = rp2040.pwm.channels[(pin >> 1) & 7];
  const level = pin & 1 ? cc >>> 16 : cc & 0xffff;
  const sounding =
    rp2040.gpio[pin].functionSelect === FUNCTION_PWM && csr & 1 && level && level <= top;
  return sounding ? Math.round((rp2040.clkSys * 16) / div / (top + 1)) : 0;
}

// Calls `onChange` with each new pitch in hertz, 0 being silence.
function attachPiezo(rp2040, pin, onChange) {
  let last = 0;
  for (const peripheral of [rp2040.pwm, rp2040.peripherals[IO_BANK]]) {
    const write = peripheral.writeUint32.bind(peripheral);
    peripheral.writeUint32 = (offset, value) => {
      write(offset, value);
      const hertz = pitch(rp2040, pin);
      if (hertz !== last) onChange(hertz);
      last = hertz;
    };
  }
}

module.exports = { attachPiezo };
