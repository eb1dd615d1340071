// The activity under way: how far each pair is, who is awaited, and what the teacher can do.

import { byId, count, liveList, make, onPress, part, setText } from "../page.js";
import { change, command, moveOn, watchRoom } from "../room.js";

/** @typedef {import("../room.js").Play} Play */

const SLOW_S = 45;
const MOST_NAMED = 6;
/** @type {Record<string, string>} by the question that they have yet to answer */
const WAITING_FOR = {
  pair: "No neighbour yet",
  team: "Yet to name their team",
  "": "Waiting to be dealt in",
};
/** @type {Map<number, import("../room.js").Student>} */
let students = new Map();
/** @type {import("../room.js").Running} */
let running;

/** @param {number} number */
function called(number) {
  const student = students.get(number);
  return number ? student?.name || student?.pseudonym || "Removed" : "A bot";
}

/** @param {string} play */
function seatLine(play) {
  let number = 0;
  const who = make("span", { className: "grows" });
  const replace = make("button", { className: "quiet" }, "Use a bot");
  onPress(replace, async () => {
    if (!confirm(`Have a bot finish this play for ${called(number)}?`)) return;
    await change("play", { id: play, bot_for: number });
  });
  const node = make("p", {}, who, replace);
  /**
   * @param {Play["seats"][0]} seat
   * @param {Play["seats"][0]} other
   */
  function update(seat, other) {
    number = seat.number;
    node.className = seat.awaited ? "awaited" : "";
    setText(who, called(number) + (students.get(number)?.here === false ? " (away)" : ""));
    replace.hidden = !seat.awaited || !other.number;
    replace.ariaLabel = replace.title = `Use a bot in place of ${called(number)}`;
  }
  return { node, update };
}

/** @param {Play} play */
function playCard({ id }) {
  const seats = [seatLine(id), seatLine(id)];
  const where = make("span", { className: "grows faint" });
  const end = make("button", { className: "quiet", ariaLabel: "End this play" }, "End");
  onPress(end, async () => {
    if (confirm("End this play unfinished?")) await change("play", { id });
  });
  const node = make("li", {}, ...seats.map((seat) => seat.node), make("p", {}, where, end));
  /** @param {Play} play */
  function update({ seats: [a, b], round, rounds, seconds, version }) {
    seats[0].update(a, b);
    seats[1].update(b, a);
    const isSlow = seconds >= SLOW_S && !running.paused;
    const wait = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
    const far = rounds !== 1 && `Round ${round}${rounds ? ` of ${rounds}` : ""}`;
    setText(where, [version, far, isSlow && wait].filter(Boolean).join(" · "));
    node.classList.toggle("slow", isSlow);
  }
  return { node, update };
}

const showPlays = liveList(part("plays"), (/** @type {Play} */ play) => play.id, playCard);

function waitingText() {
  const lines = Object.entries(WAITING_FOR).map(([question, heading]) => {
    const names = running.waiting.filter((own) => own.question === question);
    const named = names.slice(0, MOST_NAMED).map((own) => called(own.number));
    const more = names.length > MOST_NAMED ? ` and ${names.length - MOST_NAMED} more` : "";
    return names.length ? `${heading}: ${named.join(", ")}${more}.` : "";
  });
  return lines.join(" ").trim();
}

watchRoom((room) => {
  part("running").hidden = !room.running;
  if (!room.running) return;
  running = room.running;
  students = new Map(room.students.map((student) => [student.number, student]));
  const { id, turn, turns, paused, dealt, over, asleep } = running;
  const title = room.activities.find((activity) => activity.id === id)?.title;
  setText(part("running-title"), `${title}${turns > 1 ? `, play ${turn} of ${turns}` : ""}`);
  Object.assign(byId("progress", HTMLProgressElement), { max: dealt || 1, value: over });
  const finished = `${over} of ${count(dealt, "pair")} finished. Those in yellow are awaited.`;
  const idle = asleep
    ? `Waiting a moment for ${count(asleep, "phone")} to wake.`
    : "Nobody is playing yet.";
  const state = dealt ? finished : idle;
  setText(part("how-far"), paused ? "Paused. Nobody can move until you resume." : state);
  setText(part("pause"), paused ? "Resume" : "Pause");
  part("pause").classList.toggle("primary", paused);
  part("running").classList.toggle("paused", paused);
  part("move-on").hidden = turn === turns;
  setText(part("waiting-text"), waitingText());
  part("waiting").hidden = !running.waiting.length;
  part("deal").hidden = paused || running.waiting.every((own) => own.question === "team");
  showPlays(running.plays);
});

onPress(part("pause"), () => command(running, running.paused ? "resume" : "pause"));
onPress(part("move-on"), () => moveOn(running));
onPress(part("deal"), () => command(running, "deal"));
onPress(part("end"), async () => {
  const open = running.dealt - running.over;
  const question = `End the activity${open ? `, with ${count(open, "play")} unfinished` : ""}?`;
  if (confirm(question)) await command(running, "end");
});
