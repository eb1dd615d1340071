// The dialog that puts games on devices, with progress and an outcome for each.

import { byId, liveList, make, onPress, part, setText } from "./page.js";
import { change, makeJob, watchRoom } from "./room.js";

/** @typedef {import("./room.js").Device} Device */

const dialog = byId("flash", HTMLDialogElement);
const every = byId("flash-every", HTMLInputElement);
const boxes = () => [...part("flash-devices").querySelectorAll("input")];
const chosen = () => boxes().filter((box) => box.checked);
/** @type {() => string[]} */
let games = () => [];
/** @type {string[]} the ports that this dialog has sent to since it opened */
let sentTo = [];

const showDevices = liveList(
  part("flash-devices"),
  (/** @type {Device} */ device) => device.port,
  ({ port }) => {
    const box = make("input", { type: "checkbox", value: port, checked: every.checked });
    const name = make("span");
    const job = makeJob();
    box.onchange = () => {
      every.checked = chosen().length === boxes().length;
    };
    return {
      node: make("li", {}, make("label", { className: "check" }, box, name), job.node),
      update(device) {
        setText(name, device.name || device.doing);
        job.update(sentTo.includes(port) ? device.job : null);
      },
    };
  },
);
watchRoom((room) => showDevices(room.devices));

every.onchange = () => {
  for (const box of boxes()) box.checked = every.checked;
};

/** @param {string} text */
function showOutcome(text, failed = false) {
  part("flash-outcome").textContent = text;
  part("flash-outcome").classList.toggle("failed", failed);
}

async function send() {
  showOutcome("Working…");
  sentTo = chosen().map((box) => box.value);
  const study = byId("flash-study", HTMLInputElement).checked;
  const answer = await change("flash", { games: games(), ports: sentTo, study });
  showOutcome(answer.said, answer.failed);
}
onPress(part("flash-go"), send, showOutcome);

/** @param {() => string[]} whichGames is asked when the button is pressed */
export function openFlash(whichGames) {
  games = whichGames;
  sentTo = [];
  showOutcome("");
  dialog.showModal();
}
