// What the room sees: how to join, then how far an activity has got, and then its debrief.

import { ask, byId, count, make, onPress, part, setText } from "../page.js";
import { command, follow, makeCode, moveOn } from "../room.js";

/**
 * @typedef {object} Wall overview.py makes it
 * @property {string} lesson
 * @property {string} code
 * @property {string} origin
 * @property {string} problem
 * @property {boolean} door_open
 * @property {number} here
 * @property {string} projected "code", "progress", or the id of an activity to debrief
 * @property {boolean} has_more whether there is anything to show besides the code
 * @property {import("../room.js").Progress | null} running
 * @property {{id: string, title: string} | null} next
 */

const POLL_MS = 250;
const debrief = byId("debrief", HTMLIFrameElement);
const qr = makeCode("joining the class");
part("qr").append(qr.node);

/** @param {Wall} wall */
function showInvitation({ origin, code, problem, door_open, here }) {
  if (origin) qr.update(`${origin}/${code}`);
  for (const id of ["qr", "address", "code"]) part(id).hidden = !origin;
  part("let-in").hidden = Boolean(origin || problem);
  setText(part("go-to"), origin ? "Scan, or go to" : problem || "Phones cannot join yet.");
  setText(part("address"), `${origin.replace("http://", "")}/`);
  setText(part("code"), code);
  const closed = door_open ? "" : ". No newcomers";
  setText(part("here"), origin && `${here} ${here === 1 ? "is" : "are"} here${closed}`);
}

/** @param {import("../room.js").Progress} running */
function showProgress({ title, turn, turns, paused, dealt, over, asleep, unpaired }) {
  setText(part("title"), title);
  setText(part("turn"), turns > 1 ? `Play ${turn} of ${turns}` : "");
  const idle = asleep ? "Wake your phone" : "Look at your phone";
  const finished = dealt ? `${over} of ${count(dealt, "pair")} finished` : idle;
  const looking = unpaired ? `. ${unpaired} to find a neighbour` : "";
  setText(part("how-far"), paused ? "Paused" : finished + looking);
  const pairs = part("pairs");
  if (pairs.children.length !== dealt) {
    pairs.replaceChildren(...Array.from({ length: dealt }, () => make("i")));
    pairs.style.setProperty("--card-width", `${Math.min(6, 25 / Math.sqrt(dealt))}vw`);
  }
  for (const [at, card] of [...pairs.children].entries()) card.classList.toggle("over", at < over);
  setText(part("pause"), paused ? "Resume" : "Pause");
}

/** @param {string} activity */
function showDebrief(activity) {
  const source = activity && `debrief?activity=${activity}`;
  debrief.hidden = !activity;
  if (source === (debrief.dataset.source ?? "")) return;
  debrief.dataset.source = source;
  debrief.src = source || "about:blank";
}
// A clicker's keys go to whatever has the focus.
debrief.onload = () => debrief.hidden || debrief.focus();

/** @type {Wall} */
let shown;
const refresh = follow("wall", POLL_MS, (/** @type {Wall} */ wall) => {
  shown = wall;
  const { projected, running, next } = wall;
  const isDebrief = !["code", "progress"].includes(projected);
  const address = `${wall.origin.replace("http://", "")}/${wall.code}`;
  setText(part("lesson"), isDebrief && wall.origin ? `Join at ${address}` : wall.lesson);
  part("wall").hidden = isDebrief;
  part("wall").classList.toggle("progress", projected === "progress");
  showInvitation(wall);
  if (running) showProgress(running);
  setText(part("move-on"), running?.turn === running?.turns ? "End" : "Move on");
  showDebrief(isDebrief ? projected : "");
  part("pause").hidden = part("move-on").hidden = !running;
  part("start").hidden = !next || Boolean(running);
  setText(part("start"), `Start: ${next?.title}`);
  part("view").hidden = !wall.has_more;
  const other = running ? "Show progress" : "Show the debrief";
  setText(part("view"), projected === "code" ? other : "Show the code");
});

/**
 * The button gives up the focus, or a clicker's next key could press it again.
 * @param {string} id
 * @param {() => Promise<unknown> | null} work
 */
function control(id, work) {
  onPress(part(id), async () => {
    part(id).blur();
    await work();
    await refresh();
    if (!debrief.hidden) debrief.focus();
  });
}
control("let-in", () => ask("phones", { open: true }));
control("start", () => ask("activity/start", { id: shown.next?.id }));
control(
  "pause",
  () => shown.running && command(shown.running, shown.running.paused ? "resume" : "pause"),
);
control("move-on", () => shown.running && moveOn(shown.running));
control("view", () => ask("project", { id: shown.projected === "code" ? "" : "code" }));
control("full-screen", () =>
  document.fullscreenElement
    ? document.exitFullscreen()
    : document.documentElement.requestFullscreen(),
);
