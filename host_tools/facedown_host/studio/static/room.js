// The state of the class, as the teacher's pages follow it. classroom.py makes it.

import { ask, make, messageOf, part, setText } from "./page.js";

/**
 * @typedef {{id: string, letter: string, state: "free" | "here" | "away", link: string}} Seat
 * @typedef {{text: string, done: number, failed: boolean}} Job `done` runs from 0 to 1
 * @typedef {object} Device
 * @property {string} port
 * @property {string} name
 * @property {string} doing a virtual table's round, or a Pico's port
 * @property {string} frame the shared display of a virtual table, and empty for a Pico
 * @property {Seat[]} seats
 * @property {Job | null} job
 * @typedef {object} Team
 * @property {string} file
 * @property {string} name
 * @property {string} link
 * @property {string} title
 * @property {Record<string, string>} settings
 * @property {string[]} problems
 * @property {string[]} notes
 * @property {boolean} waiting whether its words have changed since its table got them
 * @typedef {object} Phones
 * @property {boolean} open
 * @property {string} origin what goes before a link, or nothing while phones cannot get in
 * @property {string} address
 * @property {{ip: string, adapter: string}[]} addresses
 * @property {number} visitors
 * @property {string} problem
 * @typedef {object} Room
 * @property {Device[]} devices
 * @property {Team[]} teams
 * @property {Phones} phones
 * @property {string[]} problems
 * @property {string[]} notes
 */

/** @type {((room: Room) => void)[]} */
const watchers = [];
let timer = 0;
let changesUnderWay = 0;

/** @param {(room: Room) => void} watcher */
export function watchRoom(watcher) {
  if (watchers.push(watcher) === 1) refreshRoom();
}

export async function refreshRoom() {
  try {
    const room = await ask("room");
    setText(part("offline"), "");
    for (const watcher of watchers) watcher(room);
  } catch (error) {
    setText(part("offline"), messageOf(error));
  }
  clearTimeout(timer);
  timer = setTimeout(refreshRoom, changesUnderWay ? 200 : 1000);
}

/**
 * Asks for a change, and follows the room closely until it is made.
 * @param {string} path
 * @param {object} body
 */
export async function change(path, body) {
  changesUnderWay++;
  try {
    const answer = ask(path, body);
    refreshRoom();
    return await answer;
  } finally {
    changesUnderWay--;
    await refreshRoom();
  }
}

/** A device's progress bar while it is worked on, and the outcome afterwards. */
export function makeJob() {
  const bar = make("progress");
  const text = make("span");
  const node = make("p", { className: "job", role: "status" }, bar, text);
  /** @param {Job | null} job */
  function update(job) {
    bar.hidden = !job || job.done === 1;
    bar.value = job?.done ?? 0;
    node.classList.toggle("failed", Boolean(job?.failed));
    setText(text, job?.text ?? "");
  }
  return { node, update };
}

/** @param {string} label */
export function makeCode(label) {
  const node = make("img", { className: "code", alt: `QR code for ${label}` });
  /** @param {string} link */
  function update(link) {
    const source = `code.svg?link=${encodeURIComponent(link)}`;
    if (node.getAttribute("src") !== source) node.src = source;
  }
  return { node, update };
}
