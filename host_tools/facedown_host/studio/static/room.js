// The state of the class, as the teacher's pages follow it. overview.py makes it.

import { ask, count, make, messageOf, part, say, setText } from "./page.js";

/**
 * @typedef {{number: number, pseudonym: string, name: string, team: string | null, here: boolean}} Student
 * @typedef {{game: string[], plays: number, partners: string, rounds: number | null}} Planned
 * @typedef {{id: string, title: string, status: "planned" | "running" | "over", plan: Planned}} Activity
 * @typedef {object} Progress
 * @property {string} id
 * @property {string} title
 * @property {number} turn
 * @property {number} turns
 * @property {boolean} paused
 * @property {number} dealt how many plays this turn has
 * @property {number} over
 * @property {number} asleep how many phones the turn is waiting for
 * @property {number} unpaired
 * @typedef {object} Play
 * @property {string} id
 * @property {string} version its title, where there are several
 * @property {number} round
 * @property {number} rounds 0 if the number is not fixed
 * @property {number} seconds since the decision was put
 * @property {{number: number, awaited: boolean}[]} seats a bot's number is 0
 * @typedef {Progress & {plays: Play[], waiting: {number: number, question: string}[]}} Running
 * @typedef {{text: string, done: number, failed: boolean}} Job `done` runs from 0 to 1
 * @typedef {{port: string, name: string, doing: string, job: Job | null}} Device
 * @typedef {object} Team
 * @property {string} file
 * @property {string} name
 * @property {string} link
 * @property {string} title
 * @property {Record<string, string>} settings
 * @property {string[]} problems
 * @property {string[]} notes
 * @typedef {object} Phones
 * @property {boolean} open
 * @property {string} origin what goes before a link, or nothing while phones cannot get in
 * @property {string} address
 * @property {{ip: string, adapter: string}[]} addresses
 * @property {number} visitors
 * @property {string} problem
 * @typedef {object} Room
 * @property {string} code
 * @property {{open: boolean, asks_names: boolean}} door
 * @property {Student[]} students
 * @property {{name: string, begun: boolean}} lesson
 * @property {Activity[]} activities
 * @property {Running | null} running
 * @property {string} projected
 * @property {string[]} plans
 * @property {number} desks
 * @property {Device[]} devices
 * @property {Team[]} teams
 * @property {Phones} phones
 * @property {string[]} problems
 * @property {string[]} notes
 */

const POLL_MS = 1000;

/**
 * Asks for `path` again and again, and says when what the page shows has gone stale.
 * @param {string} path
 * @param {number} everyMs
 * @param {(answer: any) => void} show
 * @returns {() => Promise<void>} asks at once
 */
export function follow(path, everyMs, show) {
  let timer = 0;
  let asked = 0;
  async function refresh() {
    const turn = ++asked;
    let problem = "";
    const answer = await ask(path).catch((error) => {
      problem = `This page is out of date. ${messageOf(error)}`;
    });
    if (turn !== asked) return; // a newer answer is on its way
    clearTimeout(timer);
    timer = setTimeout(refresh, everyMs);
    setText(part("offline"), problem);
    if (!problem) show(answer);
  }
  refresh();
  return refresh;
}

/** @type {((room: Room) => void)[]} */
const watchers = [];
export let refreshRoom = async () => {};

/** @param {(room: Room) => void} watcher */
export function watchRoom(watcher) {
  if (watchers.push(watcher) > 1) return;
  refreshRoom = follow("room", POLL_MS, (room) => {
    for (const watcher of watchers) watcher(room);
  });
}

/**
 * Asks for a change, and shows its effect at once.
 * @param {string} path
 * @param {object} body
 */
export async function change(path, body) {
  try {
    return await ask(path, body);
  } finally {
    await refreshRoom();
  }
}

/**
 * For a change that is answered with a sentence.
 * @param {string} path
 */
export async function changeAndSay(path, body = {}) {
  say("Working…");
  const answer = await change(path, body);
  say(answer.said, answer.failed);
}

/**
 * @param {Progress} running
 * @param {"pause" | "resume" | "move on" | "end" | "deal"} what
 */
export const command = ({ id, turn }, what) => change("activity/command", { id, turn, do: what });

/** @param {Progress} running */
export async function moveOn(running) {
  const open = running.dealt - running.over;
  const question = `That ends ${count(open, "play")} unfinished. Go on?`;
  if (!open || confirm(question)) await command(running, "move on");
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
