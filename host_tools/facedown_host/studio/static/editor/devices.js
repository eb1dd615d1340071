// The dialog that puts a game on devices or takes it off, with an outcome for each.

import { ask, byId, count, liveList, make, onPress, part, setText } from "../page.js";
import { change, makeJob, watchRoom } from "../room.js";

/** @typedef {import("./games.js").Listed} Listed */

const study = byId("study", HTMLInputElement);
const other = byId("other", HTMLSelectElement);
/** @type {(more: object) => Promise<any>} */
let order;
/** @type {string[]} the ports that this dialog has sent to since it opened */
let sentTo = [];
/** @type {string[]} those that were left alone, as they are running a study */
let studying = [];
let isWatching = false;

const showDevices = liveList(
  part("device-list"),
  (/** @type {import("../room.js").Device} */ device) => device.port,
  ({ port }) => {
    const box = make("input", { type: "checkbox", value: port, checked: true });
    const [name, job] = [make("span"), makeJob()];
    return {
      node: make("li", {}, make("label", { className: "check" }, box, name), job.node),
      update(device) {
        setText(name, device.name || device.doing);
        job.update(sentTo.includes(port) ? device.job : null);
      },
    };
  },
);

/** @param {string} text */
function showOutcome(text, failed = false) {
  setText(part("devices-outcome"), text);
  part("devices-outcome").classList.toggle("failed", failed);
}

/** @param {string[]} ports */
async function send(ports, end_study = false) {
  showOutcome("Working…");
  part("end-study").hidden = true;
  sentTo = [...new Set([...sentTo, ...ports])];
  const answer = await order({ ports, end_study });
  studying = answer.studying;
  part("end-study").hidden = !studying.length;
  setText(part("end-study"), `End the study on ${count(studying.length, "device")}, and go on`);
  const question = "Going on ends a study that is running. Its plays so far are kept.";
  showOutcome(studying.length ? question : answer.summary.said, answer.summary.failed);
}

const ticked = () =>
  [...part("device-list").querySelectorAll("input")].filter((box) => box.checked);
onPress(part("devices-go"), () => send(ticked().map((box) => box.value)), showOutcome);
onPress(part("end-study"), () => send(studying, true), showOutcome);

/**
 * @param {string} title
 * @param {string} plan
 * @param {string} button
 */
function open(title, plan, button) {
  if (!isWatching) {
    isWatching = true;
    watchRoom(({ devices }) => {
      showDevices(devices);
      part("no-devices").hidden = devices.length > 0;
      byId("devices-go", HTMLButtonElement).disabled = !devices.length;
    });
  }
  sentTo = [];
  setText(part("devices-title"), title);
  setText(part("devices-plan"), plan);
  setText(part("devices-go"), button);
  part("end-study").hidden = true;
  showOutcome("");
  byId("devices", HTMLDialogElement).showModal();
}

/** @param {Pick<Listed, "name" | "title" | "fingerprint">} game */
export async function putOnDevices(game) {
  /** @type {Listed[]} */
  const listed = await ask("game-list");
  const others = listed.filter(({ name, broken }) => name !== game.name && !broken);
  const options = others.map(({ name, long_title }) => make("option", { value: name }, long_title));
  other.replaceChildren(make("option", { value: "" }, "nothing else"), ...options);
  order = (more) => {
    const games = [game, ...others.filter(({ name }) => study.checked && name === other.value)];
    const [names, shown] = [games.map((own) => own.name), games.map((own) => own.fingerprint)];
    return change("flash", { games: names, shown, study: study.checked, ...more });
  };
  part("study-options").hidden = study.checked = false;
  const plan = "It goes first on the menu, in place of any earlier version. No play is lost.";
  open(`Put ${game.title} on devices`, plan, "Put it on them");
}

/** @param {Pick<Listed, "id" | "title">} game */
export function takeOffDevices({ id, title }) {
  order = (more) => change("unflash", { games: [id], ...more });
  part("study-options").hidden = true;
  open(`Take ${title} off devices`, "It leaves the menu. Its plays are kept.", "Take it off them");
}
