// The dialog that puts a game on devices or takes it off, with an outcome for each.

import { ask, byId, count, liveList, make, onPress, part, setText } from "../page.js";
import { change, makeJob, watchRoom } from "../room.js";

/** @typedef {import("./games.js").Listed} Listed */

const study = byId("study", HTMLInputElement);
const other = byId("other", HTMLSelectElement);
/** @type {Pick<Listed, "name" | "id" | "title" | "fingerprint">} */
let game;
/** @type {Listed[]} */
let others = [];
/** @type {() => Promise<void>} the last order again, now ending their studies */
let insist;
/** @type {string[]} the ports that this dialog has sent to since it opened */
let sentTo = [];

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

/**
 * @param {string} path
 * @param {object} order
 * @param {string[]} ports
 */
async function send(path, order, ports) {
  showOutcome("Working…");
  part("end-study").hidden = true;
  sentTo = [...new Set([...sentTo, ...ports])];
  const { summary, studying } = await change(path, { ...order, ports });
  insist = () => send(path, { ...order, end_study: true }, studying);
  part("end-study").hidden = !studying.length;
  setText(part("end-study"), `End the study on ${count(studying.length, "device")}, and go on`);
  const question = "Going on ends a study that is running. Its plays so far are kept.";
  showOutcome(studying.length ? question : summary.said, summary.failed);
}

function ticked() {
  const boxes = [...part("device-list").querySelectorAll("input")];
  return boxes.filter((box) => box.checked).map((box) => box.value);
}

function putOn() {
  const games = [game, ...others.filter(({ name }) => study.checked && name === other.value)];
  const [names, shown] = [games.map((own) => own.name), games.map((own) => own.fingerprint)];
  return send("flash", { games: names, shown, study: study.checked }, ticked());
}

onPress(part("put-on"), putOn, showOutcome);
onPress(part("take-off"), () => send("unflash", { games: [game.id] }, ticked()), showOutcome);
onPress(part("end-study"), () => insist(), showOutcome);

/** @param {typeof game} chosen its fingerprint is of what the page shows */
export async function openDevices(chosen, isDeleted = false) {
  if (!game) {
    watchRoom(({ devices }) => {
      showDevices(devices);
      part("no-devices").hidden = devices.length > 0;
      for (const id of ["put-on", "take-off"])
        byId(id, HTMLButtonElement).disabled = !devices.length;
    });
  }
  [game, sentTo] = [chosen, []];
  /** @type {Listed[]} */
  const listed = await ask("game-list");
  others = listed.filter(({ name, broken }) => name !== game.name && !broken);
  const options = others.map(({ name, long_title }) => make("option", { value: name }, long_title));
  other.replaceChildren(make("option", { value: "" }, "nothing else"), ...options);
  study.checked = false;
  part("study-options").hidden = part("put-on").hidden = isDeleted;
  part("end-study").hidden = true;
  setText(part("devices-title"), `${game.title} on devices`);
  showOutcome("");
  byId("devices", HTMLDialogElement).showModal();
}
