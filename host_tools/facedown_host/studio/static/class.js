// The teacher's first page: phones, tables and teams.

import { decodeFrame, makeDisplay } from "./display.js";
import { openFlash } from "./flash.js";
import {
  ask,
  attempt,
  byId,
  liveList,
  make,
  onPress,
  part,
  say,
  setLines,
  setText,
} from "./page.js";
import "./phones.js";
import { change, makeJob, refreshRoom, watchRoom } from "./room.js";
import { offerToTeams } from "./teams.js";

/**
 * @typedef {import("./room.js").Device} Device
 * @typedef {import("./room.js").Seat} Seat
 * @typedef {import("./games.js").Listed} Listed
 */

const SEAT_STATES = { free: "empty", here: "joined", away: "asleep" };
const tableCount = byId("table-count", HTMLInputElement);

/** @param {Seat} seat */
function seatRow({ id, letter, link }) {
  const state = make("span");
  const open = make("a", { href: link, target: "_blank", ariaLabel: `Sit at ${id}` }, "Sit here");
  const free = make("button", { className: "quiet", ariaLabel: `Free seat ${id}` }, "Free it");
  onPress(free, async () => {
    await change("free", { seats: [id] });
    open.focus();
  });
  const node = make("li", {}, make("b", { className: "chip" }, letter), state, open, free);
  /** @param {Seat} seat */
  function update(seat) {
    node.className = seat.state;
    setText(state, SEAT_STATES[seat.state]);
    open.hidden = seat.state !== "free";
    free.hidden = seat.state === "free";
  }
  return { node, update };
}

/** @param {Device} device */
function deviceCard({ port, frame }) {
  const name = make("h3");
  const doing = make("span", { className: "faint" });
  const display = makeDisplay("The shared display");
  const seats = make("ul", { className: "seats" });
  const showSeats = liveList(seats, (/** @type {Seat} */ seat) => seat.id, seatRow);
  const job = makeJob();
  const rename = make("button", { className: "quiet" }, "Name it");
  onPress(rename, async () => {
    const typed = prompt("What is this device to be called? Its screen shows the name.");
    if (typed) await change("name", { port, name: typed });
  });
  const usb = make("div", { className: "oled usb" }, "A Pico on USB", rename);
  const heading = make("header", {}, name, doing);
  return {
    node: make("li", { className: "card" }, heading, frame ? display.node : usb, seats, job.node),
    /** @param {Device} device */
    update(device) {
      setText(name, device.name || "No name");
      setText(doing, device.doing);
      if (device.frame) display.show(decodeFrame(device.frame));
      showSeats(device.seats);
      job.update(device.job);
    },
  };
}

const showDevices = liveList(part("devices"), (/** @type {Device} */ d) => d.port, deviceCard);
/** @type {string[]} */
let seatIds = [];

watchRoom((room) => {
  seatIds = room.devices.flatMap((device) => device.seats.map((seat) => seat.id));
  // The browser shows a default only until the teacher types a number.
  tableCount.defaultValue = String(seatIds.length / 2);
  showDevices(room.devices);
  setLines(part("problems"), room.problems);
  setLines(part("notes"), room.notes);
});

/**
 * Asks for a change that is answered with a sentence.
 * @param {string} path
 */
async function changeAndSay(path, body = {}) {
  say("Working…");
  const answer = await change(path, body);
  say(answer.said, answer.failed);
}
for (const id of ["pull", "send-words", "add-team"]) onPress(part(id), () => changeAndSay(id));
const tablesForm = byId("set-tables", HTMLFormElement);
tablesForm.onsubmit = async (event) => {
  event.preventDefault();
  await attempt(() => changeAndSay("tables", { count: tableCount.valueAsNumber }));
  tablesForm.reset();
};
onPress(part("free-all"), async () => {
  if (confirm("Free every seat? Each phone must then scan a code again.")) {
    await change("free", { seats: seatIds });
  }
});

const versions = [...part("flash-games").querySelectorAll("select")];
versions[1].onchange = () => {
  byId("flash-study", HTMLInputElement).checked = Boolean(versions[1].value);
};
part("choose-games").onclick = () =>
  openFlash(() => versions.map((select) => select.value).filter(Boolean));

attempt(async () => {
  /** @type {Listed[]} */
  const listed = await ask("game-list");
  const games = listed.filter((game) => !game.broken);
  offerToTeams(games);
  for (const select of versions) {
    select.append(...games.map((game) => make("option", { value: game.name }, game.long_title)));
  }
  refreshRoom();
});
