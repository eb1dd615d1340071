// The teacher's first page: phones, tables and teams.

import { decodeFrame, makeDisplay } from "./display.js";
import { openFlash } from "./flash.js";
import { action, ask, byId, liveList, make, part, say, setLines, setText } from "./page.js";
import "./phones.js";
import { change, makeJob, refreshRoom, watchRoom } from "./room.js";

/**
 * @typedef {import("./room.js").Device} Device
 * @typedef {import("./room.js").Seat} Seat
 * @typedef {import("./room.js").Team} Team
 * @typedef {import("./games.js").Listed} Listed
 */

const SEAT_STATES = { free: "empty", here: "joined", away: "asleep" };
const tableCount = byId("table-count", HTMLInputElement);
/** @type {Listed[]} */
let games = [];
/** @type {string[]} */
let deviceNames = [];

/** @param {Seat} seat */
function seatRow({ id, letter, link }) {
  const state = make("span");
  const open = make("a", { href: link, target: "_blank", ariaLabel: `Sit at ${id}` }, "Sit here");
  const free = make("button", { className: "quiet", ariaLabel: `Free seat ${id}` }, "Free it");
  free.onclick = action(async () => {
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
  rename.onclick = action(async () => {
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

/**
 * A list that changes one of the settings in a team's workbook.
 * @param {Team} team
 * @param {string} key
 * @param {string} label
 * @param {() => string[][]} offered each value, with what to call it
 */
function setting({ file }, key, label, offered) {
  const select = make("select");
  const showOptions = liveList(
    select,
    (/** @type {string[]} */ [value]) => value,
    ([value]) => {
      const node = make("option", { value });
      return { node, update: ([, text]) => setText(node, text ?? value) };
    },
  );
  let saved = "";
  let saving = Promise.resolve();
  // Arrow keys change a list many times, so each change waits for the one before.
  select.onchange = () => {
    const save = action(async () => {
      const value = select.value;
      if (value === saved) return;
      await change("team-setting", { file, key, value, was: saved }).catch((error) => {
        select.value = saved;
        throw error;
      });
    });
    saving = saving.then(save);
  };
  /** @param {Team} team */
  function update(team) {
    const value = team.settings[key];
    const options = offered();
    const isOffered = options.some(([own]) => own === value);
    const stray = value && key === "device" ? `${value} (not here)` : value || "Not set";
    showOptions(isOffered ? options : [[value, stray], ...options]);
    if (document.activeElement !== select) select.value = value;
    saved = value;
  }
  return { node: make("label", {}, make("span", { className: "faint" }, label), select), update };
}

/** @param {Team} team */
function teamRow(team) {
  const plainGames = () => games.filter((g) => !g.labels).map((g) => [g.name, g.long_title]);
  const settings = [
    setting(team, "game", "Game", plainGames),
    setting(team, "device", "Plays at", () => deviceNames.map((name) => [name])),
    setting(team, "plain too", "Testers get", () => [
      ["yes", "Their words, or plain"],
      ["no", "Their words only"],
    ]),
  ];
  const words = make("p");
  const waiting = make("span", { className: "tag" }, "not sent yet");
  const problems = make("ul", { className: "problems" });
  const link = make("a", { href: team.link, target: "_blank" }, team.name);
  const heading = make("div", {}, make("h3", {}, link, " ", waiting), words);
  return {
    node: make("li", { className: "team" }, heading, ...settings.map((s) => s.node), problems),
    /** @param {Team} team */
    update(team) {
      for (const own of settings) own.update(team);
      setText(words, team.title ? `“${team.title}”` : "No words yet");
      waiting.hidden = !team.waiting;
      setLines(problems, team.problems);
    },
  };
}

const showDevices = liveList(part("devices"), (/** @type {Device} */ d) => d.port, deviceCard);
const showTeams = liveList(part("teams"), (/** @type {Team} */ team) => team.file, teamRow);
/** @type {string[]} */
let seatIds = [];

watchRoom((room) => {
  deviceNames = [...new Set(room.devices.map((device) => device.name).filter(Boolean))];
  seatIds = room.devices.flatMap((device) => device.seats.map((seat) => seat.id));
  if (document.activeElement !== tableCount) tableCount.value = String(seatIds.length / 2);
  showDevices(room.devices);
  showTeams(room.teams);
  part("send-words").hidden = !room.teams.length;
  setLines(part("problems"), room.problems);
});

/**
 * @param {string} id a button, whose request is answered with a sentence
 * @param {() => object} body
 */
function onPress(id, body = () => ({})) {
  part(id).onclick = action(async () => {
    say("Working…");
    const answer = await change(id, body());
    say(answer.said, answer.failed);
  });
}
onPress("pull");
onPress("send-words");
onPress("add-team");
onPress("tables", () => ({ count: tableCount.valueAsNumber }));
tableCount.onkeydown = (event) => {
  if (event.key === "Enter") part("tables").click();
};
part("free-all").onclick = action(async () => {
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

action(async () => {
  /** @type {Listed[]} */
  const listed = await ask("game-list");
  games = listed.filter((game) => !game.broken);
  for (const select of versions) {
    select.append(...games.map((game) => make("option", { value: game.name }, game.long_title)));
  }
  refreshRoom();
})();
