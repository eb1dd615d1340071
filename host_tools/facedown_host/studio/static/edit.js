// The game editor. A draft is a game file's text, and the fields that have been changed since.

import { openFlash } from "./flash.js";
import { Form, guardChanges } from "./form.js";
import { makeFixedGrid, makeGrid, tabbed } from "./grid.js";
import { Pad } from "./pad.js";
import { action, ask, byId, make, part, say, setText } from "./page.js";

/**
 * @typedef {object} Layout
 * @property {string} source
 * @property {import("./form.js").Field | null} title null if the text cannot be read as a game
 * @property {import("./grid.js").Grid[]} grids
 * @property {boolean} is_table whether one grid is the whole game
 * @property {import("./form.js").Section[]} sections
 */

const sourceBox = byId("source", HTMLTextAreaElement);
const bot = byId("bot", HTMLSelectElement);
const trial = byId("trial", HTMLDialogElement);
let source = "";
/** The file in the folder, and its version when it was read. Both are empty until it is saved. */
let saved = { file: "", version: "" };
let isUnsaved = false;
let hasGrid = false;
/** @type {{source: string, edits: Record<string, string>} | null} */
let beforeReplacing = null;

const draft = () => ({ source, edits: form.edits, file: saved.file });
const form = new Form(async () => {
  const preview = await ask("preview", draft());
  if (preview.source && document.activeElement !== sourceBox) sourceBox.value = preview.source;
  if (!Object.keys(preview.problems).length)
    showWorkedOut(hasGrid ? [] : preview.table, preview.may_be_grid);
  return preview;
}, markUnsaved);

function markUnsaved() {
  isUnsaved = true;
  setText(part("saved"), "Not saved yet");
}

function markSaved() {
  isUnsaved = false;
  setText(part("saved"), saved.file ? `Saved as ${saved.file}` : "Your own copy, not saved yet");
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
  if (focused && !focused.isConnected) {
    (document.getElementById(focused.id) ?? part("grids").querySelector("input"))?.focus();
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
  action(async () => {
    const before = { source, edits: form.edits };
    show(await ask("layout", { ...draft(), table }));
    beforeReplacing = before;
    part("undo").hidden = false;
    markUnsaved();
  })();
}

/** @param {boolean} asCopy */
async function save(asCopy) {
  const sent = JSON.stringify(form.edits);
  saved = await ask(
    "save",
    asCopy ? { ...draft(), file: "", version: "" } : { ...draft(), ...saved },
  );
  history.replaceState(null, "", `edit?game=${encodeURIComponent(saved.file)}`);
  markSaved();
  if (sent !== JSON.stringify(form.edits)) markUnsaved();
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

part("save").onclick = action(() => save(false));
part("save-copy").onclick = action(() => save(true));
part("put").onclick = action(async () => {
  if (isUnsaved || !saved.file) await save(false);
  openFlash(() => [saved.file]);
});
part("try").onclick = action(async () => {
  await startTrial();
  trial.showModal();
  pad.node.focus();
});
bot.onchange = action(startTrial);
part("trial-again").onclick = action(async () => {
  await startTrial();
  pad.node.focus();
});
trial.onclose = () => pad.disconnect();
trial.onkeydown = (event) => {
  if (event.target !== bot) pad.onKeyDown(event);
};
part("undo").onclick = action(async () => {
  if (beforeReplacing) show(await ask("layout", { ...beforeReplacing, file: saved.file }));
  part("undo").hidden = true;
  markUnsaved();
});
sourceBox.oninput = markUnsaved;
sourceBox.onchange = action(async () => {
  source = sourceBox.value;
  form.edits = {};
  show(await ask("layout", draft()));
});
guardChanges(() => isUnsaved);

try {
  const opened = await ask("open", { game: new URLSearchParams(location.search).get("game") });
  saved = { file: opened.file, version: opened.version };
  show(opened.layout);
  markSaved();
  part("editor").hidden = false;
} catch (error) {
  say(error instanceof Error ? error.message : "", true);
}
