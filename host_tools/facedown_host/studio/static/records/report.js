// The tools over the teacher's report: its lessons, the debriefs, leaving plays out, and downloads.

import { ask, attempt, byId, count, make, onPress, part, setText } from "../page.js";
import { showReport } from "./frame.js";

/** @typedef {{name: string, game: string, who: string, moves: string, is_out: boolean}} Line */

const find = byId("find", HTMLInputElement);
const [shown, beside] = [byId("shown", HTMLSelectElement), byId("beside", HTMLSelectElement)];
// With none named, the report follows the latest lesson.
let lessons = new URLSearchParams(location.search).getAll("lesson");
const query = () => new URLSearchParams(lessons.map((name) => ["lesson", name]));

/** @param {string[]} names */
function choose(names) {
  lessons = names;
  history.replaceState(null, "", `?${query()}`);
  showReport(`report.html?${query()}`);
}

/**
 * A press on its name shows that lesson alone. Its box adds it to the others.
 * @param {string} name
 * @param {string[]} chosen
 */
function lessonChip(name, chosen) {
  const text = name || "No lesson";
  const checked = chosen.includes(name);
  const box = make("input", { type: "checkbox", checked, ariaLabel: `Include ${text}` });
  const alone = make("button", { className: "quiet" }, text);
  box.disabled = checked && chosen.length === 1;
  box.onchange = () => choose(checked ? chosen.filter((own) => own !== name) : [...chosen, name]);
  alone.onclick = () => choose([name]);
  return make("span", { className: checked ? "lesson chosen" : "lesson" }, box, alone);
}

/** @param {{activities: string[][], games: string[][]}} records */
function debriefs({ activities, games }) {
  return Object.entries({ "Activities on phones": activities, "Every play of a game": games })
    .filter(([, own]) => own.length)
    .map(([label, own]) =>
      make("optgroup", { label }, ...own.map(([value, text]) => make("option", { value }, text))),
    );
}

async function showTools() {
  byId("print", HTMLAnchorElement).href = `report.html?${query()}`;
  const records = await ask(`records?${query()}`);
  /** @type {string[]} */
  const names = records.lessons.some(Boolean) ? records.lessons : [];
  part("lessons").replaceChildren(...names.map((name) => lessonChip(name, records.chosen)));
  if (byId("project", HTMLDialogElement).open) return;
  shown.replaceChildren(...debriefs(records));
  beside.replaceChildren(make("option", { value: "" }, "Nothing"), ...debriefs(records));
}

/** @param {string} id */
const sayIn =
  (id) =>
  (/** @type {string} */ text, failed = false) => {
    part(id).classList.toggle("failed", failed);
    setText(part(id), text);
  };

/** @param {Line} line */
function playLine({ name, game, who, moves, is_out }) {
  const box = make("input", { type: "checkbox", checked: is_out });
  box.onchange = () =>
    attempt(async () => {
      const wanted = box.checked;
      await ask("records/leave-out", { name, is_out: wanted }).catch((error) => {
        box.checked = !wanted;
        throw error;
      });
      sayIn("plays-said")(wanted ? "Left out." : "Put back.");
    }, sayIn("plays-said"));
  const words = make("span", {}, make("b", {}, who), ` · ${game} `, make("small", {}, moves));
  return make("li", {}, make("label", { className: "check" }, box, words));
}

async function showPlays() {
  const wanted = find.value;
  const { plays, found } = await ask(`records/plays?${query()}&find=${encodeURIComponent(wanted)}`);
  if (wanted !== find.value) return;
  part("play-list").replaceChildren(...plays.map(playLine));
  const cut = found > plays.length ? `, of which the latest ${plays.length} are here` : "";
  sayIn("plays-said")(`${count(found, "play")}${cut}. Tick one to leave it out.`);
}

/** @param {string} name */
async function download(name) {
  const response = await fetch(`records/${name}.xlsx`).catch(() => null);
  if (!response?.ok) throw new Error((await response?.text()) ?? "The studio does not answer.");
  const href = URL.createObjectURL(await response.blob());
  make("a", { href, download: `facedown-${name}.xlsx` }).click();
}

for (const name of ["project", "plays", "records"]) {
  part(`open-${name}`).addEventListener("click", () => byId(name, HTMLDialogElement).showModal());
}
part("open-plays").onclick = find.oninput = () => attempt(showPlays, sayIn("plays-said"));
part("go").onclick = () => {
  location.href = `debrief?${new URLSearchParams({ activity: shown.value, beside: beside.value })}`;
};
onPress(part("get-log"), () => download("log"), sayIn("records-said"));
onPress(part("get-marks"), () => download("marks"), sayIn("records-said"));
onPress(
  part("erase"),
  async () => {
    if (!confirm("Erase every student’s name? This cannot be undone.")) return;
    await ask("records/erase-names", {});
    sayIn("records-said")("The names are erased.");
  },
  sayIn("records-said"),
);
// Where there is no report, the frame itself says why.
part("report").onload = () => showTools().catch(() => {});
