// The game editor. A draft is a game file's text, and what has been typed in the form since.
// Every change makes a new state, and the page can be drawn from any state: that is undo.

import { Form } from "../form.js";
import { ask, attempt, byId, onPress, part, say, setLines, setText } from "../page.js";
import { openDevices } from "./devices.js";
import { History } from "./history.js";
import { bot, playFromStart, showPlayable } from "./preview.js";
import { makeGrid, makeTable, setCell } from "./table.js";

/**
 * @typedef {import("../form.js").Field} Field
 * @typedef {import("./table.js").Table} Table
 * @typedef {object} Draft
 * @property {string} source
 * @property {Record<string, string>} edits by field, with the latest last
 * @property {Table | null} table
 * @property {boolean} inherited whether `source` is a built-in game's
 * @typedef {object} Layout
 * @property {Field} title
 * @property {{caption: string, rows: Field[][]}[]} grids
 * @property {import("../form.js").Section[]} sections
 * @typedef {object} State
 * @property {Draft} draft
 * @property {Layout | null} layout with none, the draft is shown as text
 * @property {string} [field] the one that was typed in to make it
 */

const LESS_IS_BETTER =
  "In this game less is better. If these are gains, untick that under Numbers.";

const RULES = "text.rules";
const sourceBox = byId("source", HTMLTextAreaElement);
/** @type {History<State>} */
let steps;
/** The file in the folder, and its version when it was read. */
let saved = { file: "", version: "" };
/** @type {Draft | null} the draft that the file holds */
let savedDraft = null;

const focusedName = () => document.activeElement?.getAttribute("name") ?? "";
const send = (/** @type {string} */ path, more = {}) =>
  ask(`games/${path}`, { ...steps.now.draft, ...saved, ...more });

/** Asks again if anything was typed meanwhile, so that the answer can take the draft's place. */
async function sendLatest(/** @type {string} */ path, more = {}) {
  for (;;) {
    const state = steps.now;
    const answer = await send(path, more);
    if (state === steps.now) return answer;
  }
}

const form = new Form(async () => {
  const preview = await send("preview", { bot: bot.value });
  showPlayable(preview, part("tables").children.length > 0);
  // A change of formula takes out a built-in game's rules, which told of the old one.
  const { draft, layout } = steps.now;
  const rules = layout?.sections.flatMap((own) => own.fields).find(({ key }) => key === RULES);
  if (rules && preview.fingerprint && !(RULES in draft.edits))
    form.setValue(RULES, preview.has_no_rules ? "" : rules.value);
  return preview;
});
form.onType = (key, text) => {
  const { [key]: _, ...others } = steps.now.draft.edits;
  change({ edits: { ...others, [key]: text } }, key);
};

/**
 * @param {Partial<Draft>} changes
 * @param {string} field the one that was typed in, if any
 */
function change(changes, field = "", layout = steps.now.layout) {
  steps.record({ draft: { ...steps.now.draft, ...changes }, layout, field });
  showStatus();
}

function showStatus() {
  form.markChanged();
  if (steps.now.draft === savedDraft)
    form.markSaved(saved.file ? `Saved as ${saved.file}` : "Not saved yet");
  byId("undo", HTMLButtonElement).disabled = !steps.canUndo;
  byId("redo", HTMLButtonElement).disabled = !steps.canRedo;
  part("save-copy").hidden = !saved.file;
  const isSaved = saved.file && !form.isUnsaved;
  setText(part("put"), isSaved ? "Put on devices" : "Save and put on devices");
}

/** @param {string | null} text the game file, or null for the form */
function showText(text) {
  part("text").hidden = text === null;
  part("form").hidden = text !== null;
  if (text !== null && text !== sourceBox.value) sourceBox.value = text;
}

/** Every input is made anew. Unless `focus` names another, the cursor stays where it is. */
function draw(focus = "") {
  const { draft, layout } = steps.now;
  const old = /** @type {HTMLInputElement} */ (document.activeElement);
  const [name, start, end] = [focusedName(), old.selectionStart, old.selectionEnd];
  const typed = (/** @type {Field} */ field) => ({
    ...field,
    value: draft.edits[field.key] ?? field.value,
  });
  form.clear();
  showText(layout ? null : draft.source);
  if (!layout) return;
  part("title").replaceChildren(form.labelled(typed(layout.title)));
  const grids = layout.grids.map(({ caption, rows }) =>
    makeGrid(form, { caption, rows: rows.map((row) => row.map(typed)) }, paste),
  );
  const tables = draft.table ? [makeTable(form, draft.table, changeTable, paste)] : grids;
  part("tables").replaceChildren(...tables);
  part("table-help").hidden = !tables.length;
  if (tables.length) [part("payouts").hidden, part("worked-out").hidden] = [false, true];
  const wereOpen = [...part("sections").querySelectorAll("details[open] h2")];
  const sections = layout.sections.map((section) => {
    const folded = section.folded && !wereOpen.some((own) => own.textContent === section.heading);
    return form.section({ ...section, folded, fields: section.fields.map(typed) });
  });
  part("sections").replaceChildren(...sections);
  const [next] = /** @type {NodeListOf<HTMLInputElement>} */ (
    document.getElementsByName(focus || name)
  );
  next?.focus();
  if (!focus && typeof start === "number") next?.setSelectionRange(start, end);
}

/**
 * @param {(table: Table) => void} alter
 * @param {string} [focus] is given if the table must be drawn again
 */
function changeTable(alter, focus) {
  const table = structuredClone(steps.now.draft.table);
  if (!table) return;
  alter(table);
  change({ table }, focus ? "" : focusedName());
  if (focus) draw(focus);
}

/**
 * @param {State} state from the studio. Its draft names the file too, which undo must not take back.
 * @returns {State}
 */
function received({ draft: { source, edits, table, inherited }, layout }) {
  return { draft: { source, edits, table, inherited }, layout };
}

/** @param {State} state */
function takeNewTable(state) {
  steps.record(received(state));
  showStatus();
  draw("table.1.1");
}

/**
 * @param {string} text
 * @param {number} row
 * @param {number} column
 * @param {import("./table.js").Inputs} [inputs] of a grid that cannot grow
 */
function paste(text, row, column, inputs) {
  attempt(async () => {
    const pasted = await sendLatest("paste", { text, row, column });
    /** @type {[number, number, string][]} */
    const cells = (pasted.block ?? []).flatMap((/** @type {string[]} */ line, down = 0) =>
      line.map((cell, across) => [pasted.top + down, pasted.left + across, cell]),
    );
    if (pasted.draft) {
      takeNewTable(pasted);
    } else if (inputs) {
      const edits = { ...steps.now.draft.edits };
      for (const [down, across, cell] of cells.filter(([down, across]) => down || across)) {
        const input = inputs[down]?.[across];
        if (!input)
          throw new Error("That does not fit. This table’s size is set in the game file.");
        edits[input.name] = cell;
      }
      change({ edits });
      draw();
    } else {
      changeTable((table) => {
        for (const cell of cells) setCell(table, ...cell);
      }, `table.${row}.${column}`);
    }
    const isLess = part("sections").querySelector("[name=less_is_better]:checked");
    setLines(part("notes"), [...pasted.notes, ...(isLess ? [LESS_IS_BETTER] : [])]);
  });
}

// Cells that are pasted with the cursor elsewhere, as in a new game's title, are for the table too.
addEventListener("paste", (event) => {
  const text = event.clipboardData?.getData("text/plain") ?? "";
  const isTaken = event.defaultPrevented || event.target instanceof HTMLTextAreaElement;
  if (isTaken || !text.trim().includes("\t") || !steps.now.draft.table) return;
  event.preventDefault();
  paste(text, 1, 1);
});

sourceBox.oninput = () =>
  change({ source: sourceBox.value, edits: {}, table: null, inherited: false }, "source", null);

onPress(part("to-text"), async () => {
  showText(await sendLatest("as-text"));
  scrollTo(0, 0);
  sourceBox.focus({ preventScroll: true });
});
onPress(part("to-form"), async () => {
  if (!steps.now.layout) {
    const state = received(await sendLatest("as-form"));
    if (steps.now.draft === savedDraft) savedDraft = state.draft;
    steps.now = state;
  }
  draw("title");
  showStatus();
});

async function save(as_copy = false) {
  const state = steps.now;
  const answer = await send("save", { as_copy });
  saved = { file: answer.draft.file, version: answer.draft.version };
  history.replaceState(null, "", `edit?game=${encodeURIComponent(saved.file)}`);
  savedDraft = state.draft;
  if (steps.now === state) {
    // The file gives each choice its lasting id. The cells stay as they were typed.
    const { draft, layout } = received(answer);
    if (draft.table && state.draft.table)
      draft.table = { ...state.draft.table, ids: draft.table.ids };
    steps.now = part("text").hidden ? { draft, layout } : { draft, layout: null };
    savedDraft = draft;
    draw();
  }
  setLines(part("notes"), []);
  showStatus();
  if (as_copy) say(`You are now editing the copy, ${answer.layout.title.value}.`);
}

/** Goes to the field that it changes, so that no step is out of sight. @param {boolean} isBack */
function retrace(isBack) {
  const before = steps.now;
  if (isBack) steps.undo();
  else steps.redo();
  if (steps.now === before) return;
  setLines(part("notes"), []);
  draw((isBack ? before : steps.now).field);
  showStatus();
}

part("undo").onclick = () => retrace(true);
part("redo").onclick = () => retrace(false);
addEventListener("keydown", (event) => {
  const key = (event.ctrlKey || event.metaKey) && !event.altKey ? event.key.toLowerCase() : "";
  if ((key !== "z" && key !== "y") || document.querySelector("dialog[open]")) return;
  event.preventDefault();
  retrace(key === "z" && !event.shiftKey);
});
onPress(part("save"), () => save());
onPress(part("save-copy"), () => save(true));
onPress(part("put"), async () => {
  if (form.isUnsaved || !saved.file) await save();
  const { id, title, fingerprint, limit } = await send("preview");
  if (!fingerprint || limit) throw new Error(limit || "First put right what is marked in red.");
  await openDevices({ name: saved.file, id, title, fingerprint });
});
onPress(part("to-table"), async () => takeNewTable(await sendLatest("as-table")));
onPress(part("from-start"), async () => {
  await form.preview(); // which deals a new play
  playFromStart();
});
bot.onchange = () => form.preview();

async function open() {
  const opened = await ask("games/open", Object.fromEntries(new URLSearchParams(location.search)));
  steps = new History(received(opened));
  saved = { file: opened.draft.file, version: opened.draft.version };
  savedDraft = steps.now.draft;
  setLines(part("notes"), opened.notes);
  part("editor").hidden = false;
  draw(location.search ? "" : "title");
  if (!location.search) part("title").querySelector("input")?.select();
  showStatus();
}

attempt(open, (problem) => {
  setText(part("why-not"), problem);
  part("unopened").hidden = !problem;
});
