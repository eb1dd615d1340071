// The game editor. A draft is a game file's text, and what has been typed since. Nothing typed is
// ever taken out of it but by undo, so the page can be drawn again from it at any moment.

import { Form } from "../form.js";
import { ask, attempt, byId, onPress, part, say, setLines, setText } from "../page.js";
import { openDevices } from "./devices.js";
import { History } from "./history.js";
import { bot, playFromStart, showPlayable } from "./preview.js";
import { makeGrid, makeTable, merged, setCell } from "./table.js";

/**
 * @typedef {import("../form.js").Field} Field
 * @typedef {import("./table.js").Table} Table
 * @typedef {{source: string, edits: Record<string, string>, table: Table | null, inherited: boolean}} Draft
 * @typedef {object} Layout
 * @property {string} source the text that it was made from
 * @property {Field | null} title null if that cannot be read as a game
 * @property {Table | null} table
 * @property {{caption: string, rows: Field[][]}[]} grids
 * @property {import("../form.js").Section[]} sections
 * @typedef {{draft: Draft, layout: Layout}} State
 */

const sourceBox = byId("source", HTMLTextAreaElement);
/** @type {History<State>} */
let steps;
/** The file in the folder, and its version when it was read. */
let saved = { file: "", version: "" };
/** @type {Draft | null} the draft that the file holds */
let savedDraft = null;
/** @type {Pick<Draft, "edits" | "table">} what the source box has in its text already */
let inBox = { edits: {}, table: null };
let isTypingSource = false;

const whole = () => ({ ...steps.now.draft, ...saved });
const focusedName = () => document.activeElement?.getAttribute("name") ?? "";

class Fields extends Form {
  markChanged() {
    change({ edits: { ...this.edits } }, focusedName());
  }

  /** @param {boolean} isSaved */
  follow(isSaved) {
    super.markChanged();
    if (isSaved) this.markSaved(saved.file ? `Saved as ${saved.file}` : "Not saved yet");
  }
}

const form = new Fields(async () => {
  await followSource();
  const { draft, layout } = steps.now;
  const preview = await ask("games/preview", { ...whole(), bot: bot.value });
  if (!isTypingSource && draft === steps.now.draft) {
    const wrong = Object.keys(preview.problems);
    const edits = Object.entries(draft.edits).filter(([key]) => !wrong.includes(key));
    const isTableIn = !wrong.some((key) => key.startsWith("table."));
    inBox = { edits: Object.fromEntries(edits), table: isTableIn ? draft.table : layout.table };
    if (sourceBox.value !== preview.source) sourceBox.value = preview.source;
  }
  showPlayable(preview, Boolean(draft.table) || layout.grids.length > 0);
  return preview;
});

/**
 * @param {Partial<Draft>} changes
 * @param {string} field the one that was typed in, if any
 */
function change(changes, field = "", layout = steps.now.layout) {
  steps.record({ draft: { ...steps.now.draft, ...changes }, layout }, field);
  showStatus();
}

function showStatus() {
  form.edits = { ...steps.now.draft.edits };
  form.follow(steps.now.draft === savedDraft);
  byId("undo", HTMLButtonElement).disabled = !steps.canUndo;
  byId("redo", HTMLButtonElement).disabled = !steps.canRedo;
  part("save-copy").hidden = !saved.file;
  setText(
    part("put"),
    saved.file && !form.isUnsaved ? "Put on devices" : "Save and put on devices",
  );
}

/** Every input is made anew, and the one that has the focus gets back its cursor. */
function draw(focus = "") {
  const { draft, layout } = steps.now;
  const old = /** @type {HTMLInputElement} */ (document.activeElement);
  const [name, start, end] = [focusedName(), old.selectionStart, old.selectionEnd];
  const typed = (/** @type {Field} */ field) => ({
    ...field,
    value: draft.edits[field.key] ?? field.value,
  });
  form.clear();
  form.edits = { ...draft.edits };
  part("title").replaceChildren(layout.title ? form.labelled(typed(layout.title)) : "");
  part("tables").replaceChildren(
    draft.table && layout.title ? makeTable(form, draft.table, changeTable, paste) : "",
    ...layout.grids.map(({ caption, rows }) =>
      makeGrid(form, { caption, rows: rows.map((row) => row.map(typed)) }, paste),
    ),
  );
  const hasTable = part("tables").children.length > 0;
  part("table-help").hidden = part("payouts").hidden = !hasTable;
  part("worked-out").hidden = true;
  const wereOpen = [...part("sections").querySelectorAll("details[open] h2")];
  const sections = layout.sections.map((section) => {
    const folded = section.folded && !wereOpen.some((own) => own.textContent === section.heading);
    return form.section({ ...section, folded, fields: section.fields.map(typed) });
  });
  part("sections").replaceChildren(...sections);
  if (!layout.title) byId("as-text", HTMLDetailsElement).open = true;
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
 * @param {string} text
 * @param {number} row
 * @param {number} column
 * @param {import("./table.js").Inputs} [inputs] of a grid that cannot grow
 */
function paste(text, row, column, inputs) {
  attempt(async () => {
    const { draft } = steps.now;
    const pasted = await ask("games/paste", { draft: whole(), text, row, column });
    /** @type {[number, number, string][]} */
    const cells = (pasted.block ?? []).flatMap((/** @type {string[]} */ line, down = 0) =>
      line.map((cell, across) => [pasted.top + down, pasted.left + across, cell]),
    );
    if (inputs) {
      const edits = { ...steps.now.draft.edits };
      for (const [down, across, cell] of cells.filter(([down, across]) => down || across)) {
        const input = inputs[down]?.[across];
        if (!input)
          throw new Error("That does not fit. This step’s choices are set in the game file.");
        edits[input.name] = cell;
      }
      change({ edits });
      draw();
    } else if (pasted.draft) {
      replaceDraft(pasted, draft);
    } else {
      changeTable((table) => {
        for (const cell of cells) setCell(table, ...cell);
      }, focusedName() || "table.1.1");
    }
    const isLess = part("sections").querySelector("[name=less_is_better]:checked");
    setLines(part("notes"), [...pasted.notes, ...(isLess ? [LESS_IS_BETTER] : [])]);
  });
}
const LESS_IS_BETTER =
  "In this game less is better. If these are gains, untick that under Numbers.";

/**
 * @param {State} state from the studio
 * @param {Draft} sent what it was made from. Fields that were typed in since then stay.
 */
function replaceDraft({ draft, layout }, sent) {
  const since = Object.entries(steps.now.draft.edits).filter(
    ([key, text]) => sent.edits[key] !== text,
  );
  const { source, table, inherited } = draft;
  change(
    { source, table, inherited, edits: { ...draft.edits, ...Object.fromEntries(since) } },
    "",
    layout,
  );
  draw(focusedName().startsWith("table.") ? "table.1.1" : "");
}

sourceBox.oninput = () => {
  const { draft, layout } = steps.now;
  const edits = Object.entries(draft.edits).filter(([key, text]) => inBox.edits[key] !== text);
  const base = isTypingSource ? layout : { ...layout, table: inBox.table };
  isTypingSource = true;
  change(
    { source: sourceBox.value, edits: Object.fromEntries(edits), inherited: false },
    "source",
    base,
  );
};
sourceBox.onblur = () => {
  isTypingSource = false;
};

/** Lays the fields out again if the file's text has changed, and keeps what was typed meanwhile. */
async function followSource() {
  while (steps.now.layout.source !== steps.now.draft.source) {
    /** @type {Layout} */
    const layout = await ask("games/layout", whole());
    const { draft, layout: old } = steps.now;
    if (layout.source !== draft.source) continue;
    // While the text is no game, the fields stay as they were, and so does the page's scrolling.
    const table = layout.title ? merged(old.table, draft.table, layout.table) : draft.table;
    steps.now = {
      draft: { ...draft, table },
      layout: layout.title ? layout : { ...old, source: layout.source },
    };
    if (!layout.title) return;
    inBox.table = layout.table;
    draw();
  }
}

async function save(as_copy = false) {
  await followSource();
  const state = steps.now;
  const answer = await ask("games/save", { ...whole(), as_copy });
  saved = { file: answer.file, version: answer.version };
  history.replaceState(null, "", `edit?game=${encodeURIComponent(saved.file)}`);
  if (steps.now === state) {
    const { source } = answer;
    const layout = await ask("games/layout", { source, ...saved });
    const table = state.draft.table && { ...state.draft.table, ids: answer.ids };
    if (steps.now === state) {
      steps.now = { draft: { source, table, edits: {}, inherited: false }, layout };
      savedDraft = steps.now.draft;
      draw();
    }
  }
  setLines(part("notes"), []);
  showStatus();
  if (as_copy) say(`You are now editing the copy, ${answer.title}.`);
  return answer;
}

/** @param {boolean} isBack */
function retrace(isBack) {
  if (isBack) steps.undo();
  else steps.redo();
  isTypingSource = false;
  draw();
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
  const { id, title, fingerprint, limit } = await ask("games/preview", whole());
  if (!fingerprint || limit) throw new Error(limit || "First put right what is marked in red.");
  await openDevices({ name: saved.file, id, title, fingerprint });
});
onPress(part("to-table"), async () => {
  await followSource();
  const { draft } = steps.now;
  replaceDraft(await ask("games/as-table", whole()), draft);
});
onPress(part("from-start"), async () => {
  await form.preview(); // which deals a new play
  playFromStart();
});
bot.onchange = () => form.preview();

attempt(async () => {
  const opened = await ask("games/open", Object.fromEntries(new URLSearchParams(location.search)));
  const { file, version, ...draft } = opened.draft;
  steps = new History({ draft, layout: opened.layout });
  [saved, savedDraft] = [{ file, version }, draft];
  inBox.table = opened.layout.table;
  setLines(part("notes"), opened.notes);
  part("editor").hidden = false;
  draw(location.search ? "" : "title");
  if (!location.search) part("title").querySelector("input")?.select();
  showStatus();
});
