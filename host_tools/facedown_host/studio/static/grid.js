// A payout grid that works as a spreadsheet does: arrow keys, Enter, and pasting a block of cells.

import { make, say } from "./page.js";

/**
 * @typedef {import("./form.js").Field} Field
 * @typedef {object} Grid
 * @property {string} caption
 * @property {Field[]} columns B's choices
 * @property {Field[][]} rows each is A's choice and then its cells
 * @typedef {(pasted: string) => void} Replace takes a whole table, as a spreadsheet copies it
 */

/** @type {Record<string, [number, number]>} */
const STEPS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], Enter: [1, 0] };
const PAYOUTS = /^[^\p{L}]*\d[^\p{L}\d]+\d[^\p{L}]*$/u;

const isName = (/** @type {string} */ cell) => /\p{L}/u.test(cell);

/**
 * Whether these cells have headings both along the top and down the side.
 * @param {string[][]} block
 */
function isWholeTable([first, second]) {
  if (!second || second.length < 2) return false;
  const hasCorner = !first[0].trim() || isName(first[0]);
  return hasCorner && !PAYOUTS.test(first[1] ?? "") && !PAYOUTS.test(second[0]);
}

/** @param {string[][]} rows */
export const tabbed = (rows) => rows.map((row) => row.join("\t")).join("\n");

/**
 * @param {import("./form.js").Form} form
 * @param {Grid} grid
 * @param {Replace | null} replace is given if the grid is the whole game, and so may change shape
 */
export function makeGrid(form, { caption, columns, rows }, replace) {
  const heading = (/** @type {Field} */ field) => make("th", {}, ...form.input(field));
  const lines = [
    make("tr", {}, corner(), ...columns.map(heading)),
    ...rows.map(([choice, ...cells]) =>
      make("tr", {}, heading(choice), ...cells.map((cell) => make("td", {}, ...form.input(cell)))),
    ),
  ];
  const table = make("table", { className: "grid" }, make("caption", {}, caption), ...lines);
  const inputs = lines.map((line) => [...line.cells].map((cell) => cell.querySelector("input")));
  const typed = () => inputs.map((line) => line.map((input) => input?.value ?? ""));

  /**
   * @param {ClipboardEvent} event
   * @param {number} top
   * @param {number} left
   */
  function paste(event, top, left) {
    const text = (event.clipboardData?.getData("text/plain") ?? "").replace(/[\r\n]+$/, "");
    if (!/[\t\n]/.test(text)) return;
    event.preventDefault();
    const block = text.split(/\r?\n/).map((line) => line.split("\t"));
    if (replace && isWholeTable(block)) return replace(text);
    // Payouts go among the payouts, and any names that were copied with them go to the headings.
    const [firstLine, lastLine] = [block[0], block[block.length - 1]];
    if (!isName(lastLine[lastLine.length - 1])) {
      top = isName(firstLine[firstLine.length - 1]) ? 0 : top || 1;
      left = lastLine.length > 1 && isName(lastLine[0]) ? 0 : left || 1;
    }
    if (block.some((line, down) => left + line.length > (inputs[top + down]?.length ?? 0))) {
      const advice = replace ? " Copy them with their headings, to replace the whole table." : "";
      return say(`Those cells do not fit here.${advice}`, true);
    }
    block.forEach((line, down) => {
      line.forEach((value, across) => {
        const input = inputs[top + down][left + across];
        if (!input) return;
        input.value = value.trim();
        input.dispatchEvent(new Event("input"));
      });
    });
  }

  inputs.forEach((line, row) => {
    line.forEach((input, column) => {
      if (!input) return;
      input.onpaste = (event) => paste(event, row, column);
      input.onfocus = () => input.select();
      input.onkeydown = (event) => {
        const [down, across] = STEPS[event.key] ?? [0, sideways(event.key, input)];
        if (!down && !across) return;
        event.preventDefault();
        inputs[row + down]?.[column + across]?.focus();
      };
    });
  });

  const node = make("div", {}, make("div", { className: "scrolls" }, table));
  if (replace) node.append(shapeButtons(typed, replace));
  return node;
}

const corner = () => make("th", { className: "corner" }, "A ↓\u2003B →");

/**
 * Left and right leave a cell only from the end of its text.
 * @param {string} key
 * @param {HTMLInputElement} input
 */
function sideways(key, { selectionStart, selectionEnd, value }) {
  if (key === "ArrowLeft" && selectionStart === 0) return -1;
  return key === "ArrowRight" && selectionEnd === value.length ? 1 : 0;
}

/**
 * @param {() => string[][]} typed
 * @param {Replace} replace
 */
function shapeButtons(typed, replace) {
  /** @type {Record<string, (rows: string[][]) => string[][]>} */
  const changes = {
    "Add a row": (rows) => [
      ...rows,
      rows[0].map((_, at) => (at ? "0, 0" : `Choice ${rows.length}`)),
    ],
    "Add a column": (rows) => rows.map((row, at) => [...row, at ? "0, 0" : `Choice ${row.length}`]),
    "Remove the last row": (rows) => rows.slice(0, -1),
    "Remove the last column": (rows) => rows.map((row) => row.slice(0, -1)),
  };
  const buttons = Object.entries(changes).map(([name, changed]) =>
    make(
      "button",
      { className: "quiet", name, onclick: () => replace(tabbed(changed(typed()))) },
      name,
    ),
  );
  return make("p", { className: "row" }, ...buttons);
}

/**
 * A table that formulas work out, which is there to be read.
 * @param {string[][]} rows
 */
export function makeFixedGrid([columns, ...rows]) {
  return make(
    "table",
    { className: "grid fixed" },
    make("tr", {}, corner(), ...columns.slice(1).map((text) => make("th", {}, text))),
    ...rows.map((row) =>
      make("tr", {}, ...row.map((text, at) => make(at ? "td" : "th", {}, text))),
    ),
  );
}
