// The game editor. A draft is a game file's text, and the fields that have been changed since.

import { openFlash } from "./flash.js";
import { Form } from "./form.js";
import { makeFixedGrid, makeGrid, tabbed } from "./grid.js";
import { Pad } from "./pad.js";
import { ask, attempt, byId, make, onPress, part, say, setLines } from "./page.js";

/**
 * @typedef {object} Layout
 * @property {string} source
 * @property {import("./form.js").Field | null} title null if the text cannot be read as a game
 * @property {import("./grid.js").Grid[]} grids
 * @property {boolean} is_table whether one grid is the whole game
 * @property {import("./form.js").Section[]} sections
 */

const NEW_FILE = { file: "", version: "" };
const sourceBox = byId("source", HTMLTextAreaElement);
const bot = byId("bot", HTMLSelectElement);
const trial = byId("trial", HTMLDialogElement);
let source = "";
/** The file in the folder, and its version when it was read. */
let saved = NEW_FILE;
let hasGrid = false;
/** @type {{source: string, edits: Record<string, string>} | null} */
let beforeReplacing = null;

const draft = () => ({ source, edits: form.edits, file: saved.file });
const form = new Form(async () => {
  const preview = await ask("preview", draft());
  if (document.activeElement !== sourceBox) sourceBox.value = preview.source;
  if (preview.table) showWorkedOut(hasGrid ? [] : preview.table, preview.may_be_grid);
  return preview;
});

function markSaved() {
  form.markSaved(saved.file ? `Saved as ${saved.file}` : "Your own copy, not saved yet");
  part("save-copy").hidden = !saved.file;
}

/** @param {Layout} layout */
function show(layout) {
  const focused = document.activeElement;
  source = sourceBox.value = layout.source;
  hasGrid = layout.grids.length > 0;
  form.clear();
  part("title").replaceChildren(layout.title ? form.labelled(layout.title) : "");
  const replace = layout.is_table ? replaceTable : null;
  part("grids").replaceChildren(...layout.grids.map((grid) => makeGrid(form, grid, replace)));
  part("grid-help").hidden = !hasGrid;
  part("sections").replaceChildren(...layout.sections.map((section) => form.section(section)));
  if (!layout.title) byId("as-text", HTMLDetailsElement).open = true;
  showWorkedOut([], false);
  // The fields are all new, so the focus goes to the one that took the place of the old.
  if (focused && !focused.isConnected) {
    const [successor] = document.getElementsByName(focused.getAttribute("name") ?? "");
    (successor ?? part("grids").querySelector("input"))?.focus();
  }
  form.preview();
}

/**
 * @param {string[][]} rows the table that the game's formulas give, if one table holds it
 * @param {boolean} mayBeGrid
 */
function showWorkedOut(rows, mayBeGrid) {
  part("payouts").hidden = !hasGrid && !rows.length;
  part("worked-out").hidden = !rows.length;
  part("worked-out-table").replaceChildren(rows.length ? makeFixedGrid(rows) : "");
  part("to-grid").hidden = !mayBeGrid;
  part("to-grid").onclick = () => replaceTable(tabbed(rows));
}

/** @param {string} table */
function replaceTable(table) {
  attempt(async () => {
    const before = { source, edits: form.edits };
    show(await ask("layout", { ...draft(), table }));
    beforeReplacing = before;
    part("undo").hidden = false;
    form.markChanged();
    say(
      "This is a new table, so its rules page and outcome lines are plain ones. Check them below.",
    );
  });
}

/** @param {string} game a built-in id, or a file in the folder */
async function load(game) {
  const opened = await ask("open", { game });
  saved = { file: opened.file, version: opened.version };
  setLines(part("notes"), opened.notes);
  show(opened.layout);
  markSaved();
  part("editor").hidden = false;
}

/** @param {typeof saved} target the file to replace, or `NEW_FILE` */
async function save(target) {
  const sent = JSON.stringify([source, form.edits]);
  saved = await ask("save", { ...draft(), ...target });
  history.replaceState(null, "", `edit?game=${encodeURIComponent(saved.file)}`);
  const wasChangedMeanwhile = sent !== JSON.stringify([source, form.edits]);
  markSaved();
  if (wasChangedMeanwhile) form.markChanged();
}

const pad = new Pad(() => "trial/socket", { onState() {} });
part("trial-pad").append(pad.node);

async function startTrial() {
  pad.disconnect();
  /** @type {{bot: string, bots: string[][]}} */
  const started = await ask("trial", { ...draft(), bot: bot.value });
  bot.replaceChildren(...started.bots.map(([value, title]) => make("option", { value }, title)));
  bot.value = started.bot;
  pad.connect();
}

onPress(part("save"), () => save(saved));
onPress(part("save-copy"), async () => {
  await save(NEW_FILE);
  await load(saved.file); // the copy has lost the original's id, and the draft must lose it too
});
onPress(part("put"), async () => {
  if (form.isUnsaved || !saved.file) await save(saved);
  openFlash(() => [saved.file]);
});
onPress(part("try"), async () => {
  await startTrial();
  trial.showModal();
  pad.node.focus();
});
bot.onchange = () => attempt(startTrial);
onPress(part("trial-again"), async () => {
  await startTrial();
  pad.node.focus();
});
trial.onclose = () => pad.disconnect();
trial.onkeydown = (event) => {
  if (event.target !== bot) pad.onKeyDown(event);
};
onPress(part("undo"), async () => {
  if (beforeReplacing) show(await ask("layout", { ...beforeReplacing, file: saved.file }));
  part("undo").hidden = true;
  part("payouts").querySelector("input")?.focus();
  form.markChanged();
});
sourceBox.oninput = () => {
  source = sourceBox.value;
  form.edits = {}; // the box had them in its text already
  form.markChanged();
};
sourceBox.onchange = () => attempt(async () => show(await ask("layout", draft())));

attempt(() => load(new URLSearchParams(location.search).get("game") ?? ""));
