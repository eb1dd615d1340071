// The lesson: its name, its list of activities, and loading, saving and rehearsing its plan.

import { ask, attempt, byId, count, liveList, make, onPress, part, say, setText } from "../page.js";
import { change, watchRoom } from "../room.js";
import { edit, mayStart } from "./composer.js";

/** @typedef {import("../room.js").Activity} Activity */

/** @type {Record<string, string>} */
const PARTNERS = { strangers: "strangers", same: "one partner", neighbour: "neighbours" };
const USUAL_CLASS = 20;
/** @type {import("../room.js").Room} */
let room;

/**
 * @param {string} text
 * @param {() => Promise<unknown>} work
 */
function button(text, work, className = "quiet", tell = say) {
  const node = make("button", { className }, text);
  onPress(node, work, tell);
  return node;
}

/** @param {Activity} activity */
function activityRow(activity) {
  const { id } = activity;
  const title = make("h2");
  const detail = make("span", { className: "faint" });
  const state = make("span", { className: "state" });
  const earlier = button("Earlier", () => change("activity/earlier", { id }));
  const start = button("Start", async () => mayStart() && change("activity/start", { id }), "");
  const planned = make(
    "div",
    { className: "row" },
    earlier,
    button("Change", async () => edit(activity)),
    button("Remove", () => change("activity/drop", { id })),
    start,
  );
  const project = button("Put on the projector", () => change("project", { id }));
  const href = `debrief?activity=${id}`;
  const link = make("a", { className: "button", href, target: "_blank" }, "Debrief");
  const again = button("Plan it again", () => change("activity/add", activity.plan));
  const over = make("div", { className: "row" }, again, project, link);
  return {
    node: make("li", {}, make("div", { className: "grows" }, title, detail), state, planned, over),
    /** @param {Activity} latest */
    update(latest) {
      activity = latest;
      const { plays, partners, rounds } = activity.plan;
      const length = rounds ? ` of ${count(rounds, "round")}` : "";
      setText(title, activity.title);
      setText(detail, `${count(plays, "play")}${length}, with ${PARTNERS[partners]}`);
      const isProjected = room.projected === id;
      const isRunning = activity.status === "running";
      setText(state, isRunning ? "Running" : isProjected ? "On the projector" : "");
      const isNext = room.activities.find((own) => own.status === "planned")?.id === id;
      planned.hidden = activity.status !== "planned";
      over.hidden = activity.status !== "over";
      earlier.hidden = isNext;
      start.hidden = Boolean(room.running);
      start.classList.toggle("primary", isNext);
      project.hidden = isProjected || Boolean(room.running);
    },
  };
}

const plans = byId("plans", HTMLDialogElement);
const tellInPlans = (/** @type {string} */ text) => setText(part("plan-problem"), text);

/** @param {{file: string, data?: string}} plan */
async function load(plan) {
  const planned = room.activities.filter((own) => own.status === "planned").length;
  if (planned && !confirm("It takes the place of the activities that are planned. Go on?")) return;
  const { said } = await change("lesson/load", plan);
  plans.close();
  say(said);
}

const showActivities = liveList(
  part("activities"),
  (/** @type {Activity} */ a) => a.id,
  activityRow,
);
const showPlans = liveList(part("plan-files"), String, (/** @type {string} */ file) => ({
  node: make(
    "li",
    {},
    button(file, () => load({ file }), "", tellInPlans),
  ),
  update() {},
}));

watchRoom((latest) => {
  room = latest;
  setText(part("lesson-name"), room.lesson.name);
  part("rename").hidden = room.lesson.begun;
  part("load").hidden = Boolean(room.running);
  part("new-lesson").hidden = !room.lesson.begun || Boolean(room.running);
  part("save-plan").hidden = part("rehearse").hidden = !room.activities.length;
  showActivities(room.activities);
  showPlans(room.plans);
});

onPress(part("rename"), async () => {
  const name = prompt("What is this lesson called?", room.lesson.name);
  if (name) await change("lesson/name", { name });
});
onPress(part("new-lesson"), async () => {
  const name = prompt("What is the new lesson called? Leave it empty for a number.");
  if (name !== null) await change("lesson/new", { name });
});
onPress(part("save-plan"), async () => {
  let answer = await change("lesson/save", {});
  if (answer.ask && confirm(answer.ask)) answer = await change("lesson/save", { replace: true });
  say(answer.said ?? "");
});

part("load").onclick = () => {
  tellInPlans("");
  plans.showModal();
};
const picker = byId("plan-file", HTMLInputElement);
picker.onchange = () =>
  attempt(async () => {
    const [file] = picker.files ?? [];
    picker.value = ""; // so that the same file can be picked again once it is mended
    if (file.size > Number(picker.dataset.mostBytes))
      throw new Error("That is too large for a plan.");
    const bytes = new Uint8Array(await file.arrayBuffer());
    await load({ file: file.name, data: btoa(String.fromCharCode(...bytes)) });
  }, tellInPlans);

const size = byId("class-size", HTMLInputElement);
const showRehearsed = (/** @type {string[]} */ ...lines) =>
  part("rehearsed").replaceChildren(...lines.map((line) => make("p", {}, line)));
part("rehearse").onclick = () => {
  size.value = String(room.students.length || USUAL_CLASS);
  showRehearsed();
  byId("rehearsal", HTMLDialogElement).showModal();
};
onPress(
  part("rehearse-go"),
  async () => {
    if (!size.reportValidity()) return;
    showRehearsed("The bots are playing…");
    showRehearsed(...(await ask("lesson/rehearse", { students: size.valueAsNumber })).lines);
  },
  (text) => showRehearsed(text),
);
