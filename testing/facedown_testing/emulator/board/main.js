// Serves one board to ../pico.py: a JSON request a line, and a reply to each.
// Emulated time passes only when asked for, or while a program holds the serial port.
const readline = require("node:readline");
const { Board } = require("./board");
const { Cable } = require("./cable");

console.warn = () => {}; // rp2040js remarks on each look at the second core, which it lacks

const SLICE_MS = 0.5;
const cable = new Cable(keepRunning);
let board = null;
let running = false;

async function keepRunning() {
  if (running) return;
  running = true;
  while (cable.socket) {
    const started = performance.now();
    board.run(SLICE_MS);
    const idle = performance.now() - started < SLICE_MS / 2 && !cable.toDevice.length;
    // An idle chip outruns real time, and would burn a core for nothing.
    await new Promise((resume) => (idle ? setTimeout(resume, 1) : setImmediate(resume)));
  }
  running = false;
}

const fromBase64 = (text) => Buffer.from(text, "base64");

const requests = {
  start(request) {
    board = new Board({ ...request, flash: fromBase64(request.flash) }, cable);
    return cable.listen();
  },
  run: ({ ms }) => board.run(ms),
  plan: ({ ms, pins, closed }) => board.plan(ms, pins, closed),
  powerCycle: ({ flash }) => board.reset(flash ? fromBase64(flash) : undefined),
  readFlash: () => Buffer.from(board.chip.flash).toString("base64"),
  changeDisplay: ({ name, changes }) => board.changeDisplay(name, changes),
  cutAfter({ count }) {
    cable.cutAt = cable.bytesFromHost + count;
  },
};

async function serve() {
  for await (const line of readline.createInterface({ input: process.stdin })) {
    const request = JSON.parse(line);
    await new Promise(setImmediate); // first take in what the host sent before it asked
    const result = await requests[request.do](request);
    const printed = Buffer.from(cable.printed.splice(0)).toString();
    const reply = { result, printed, bytesFromHost: cable.bytesFromHost, ...board.report() };
    process.stdout.write(`${JSON.stringify(reply)}\n`);
  }
  process.exit();
}

serve();
