// The teacher's first page. Its larger parts have modules of their own.

import { offerGames } from "./composer.js";
import "./lesson.js";
import { ask, attempt, byId, liveList, make, onPress, part, setLines, setText } from "../page.js";
import "./phones.js";
import "./register.js";
import { change, changeAndSay, makeJob, refreshRoom, watchRoom } from "../room.js";
import "./running.js";
import { offerToTeams } from "./teams.js";

/** @typedef {import("../room.js").Device} Device */

/** @param {Device} device */
function deviceCard({ port }) {
  const name = make("h3", { className: "grows" });
  const job = makeJob();
  const rename = make("button", { className: "quiet" }, "Name it");
  onPress(rename, async () => {
    const typed = prompt("What is this device to be called? Its screen shows the name.");
    if (typed) await change("name", { port, name: typed });
  });
  const heading = make("div", { className: "row" }, name, rename);
  return {
    node: make("li", { className: "card" }, heading, job.node),
    /** @param {Device} device */
    update(device) {
      setText(name, device.name || device.doing);
      job.update(device.job);
    },
  };
}

const showDevices = liveList(part("devices"), (/** @type {Device} */ d) => d.port, deviceCard);

watchRoom((room) => {
  showDevices(room.devices);
  part("device-buttons").hidden = !room.devices.length;
  setLines(part("problems"), room.problems);
  setLines(part("notes"), room.notes);
});

for (const id of ["pull", "send-words", "add-team"]) onPress(part(id), () => changeAndSay(id));

async function listGames() {
  /** @type {import("./composer.js").Listed[]} */
  const listed = await ask("game-list");
  const games = listed.filter((game) => !game.broken);
  offerGames(games);
  offerToTeams(games);
  refreshRoom();
}
attempt(listGames);
// The teacher may have made a game in another tab, or in a spreadsheet.
addEventListener("focus", () => listGames().catch(() => {}));

const SWITCH_POLL_MS = 300;
const classes = byId("classes", HTMLDialogElement);

/** @param {string} text */
function tell(text, failed = false) {
  setText(part("class-problem"), text);
  part("class-problem").classList.toggle("failed", failed);
}

/** @param {{folder: string} | {name: string}} which */
async function goToClass(which) {
  const { link } = await ask("switch", which);
  tell("Opening it…");
  part("offline").hidden = true;
  while (!(await ask(`${link}wall`).catch(() => null))) {
    await new Promise((resolve) => setTimeout(resolve, SWITCH_POLL_MS));
  }
  location.href = link;
}

part("which-class").onclick = () => classes.showModal();
for (const button of classes.querySelectorAll("li button")) {
  if (button instanceof HTMLButtonElement) {
    onPress(button, () => goToClass({ folder: button.value }), tell);
  }
}
byId("new-class", HTMLFormElement).onsubmit = (event) => {
  if (event.submitter === part("close-classes")) return;
  event.preventDefault();
  attempt(() => goToClass({ name: byId("class-name", HTMLInputElement).value }), tell);
};
