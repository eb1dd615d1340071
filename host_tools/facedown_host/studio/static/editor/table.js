// Payout tables that work as a spreadsheet does. The studio reads the cells; these only hold text.

import { make } from "../page.js";

/**
 * @typedef {object} Table
 * @property {string[][]} cells B's names are the first row, and A's the first column
 * @property {string[][]} ids of A's choices and of B's; empty for a new one
 * @property {boolean} zero_sum
 * @property {boolean[]} [follows] for each of B's choices, whether it is named after A's
 * @typedef {(text: string, row: number, column: number) => void} OnPaste
 */

/** @type {Record<string, [number, number]>} */
const STEPS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], Enter: [1, 0] };

const corner = () => make("th", { className: "corner" }, "A ↓ B →");

/**
 * Where both players have the same choices, B's follow A's until they are typed in.
 * @param {Table} table
 */
function following({ cells, follows }) {
  const alike = cells[0].slice(1).map((name, at) => name === (cells[at + 1]?.[0] ?? ""));
  const areAllAlike = alike.every(Boolean) && cells.length === cells[0].length;
  return alike.map((isAlike, at) => isAlike && (follows?.[at] ?? areAllAlike));
}

/**
 * Puts `text` in a cell. The table grows to reach it.
 * @param {Table} table
 * @param {number} row
 * @param {number} column
 * @param {string} text
 */
export function setCell(table, row, column, text) {
  while (table.cells.length <= row) addChoice(table, 0);
  while (table.cells[0].length <= column) addChoice(table, 1);
  table.follows = following(table);
  if (row || column) table.cells[row][column] = text;
  if (!row && column) table.follows[column - 1] = false;
  if (!column && table.follows[row - 1]) table.cells[0][row] = text;
}

/**
 * @param {Table} table
 * @param {number} seat
 */
function addChoice(table, seat) {
  const { cells, ids } = table;
  table.follows = following(table);
  ids[seat].push("");
  if (!seat) return void cells.push(cells[0].map(() => ""));
  const follows = table.follows.every(Boolean);
  const name = follows ? (cells[cells[0].length]?.[0] ?? "") : "";
  for (const row of cells) row.push(row === cells[0] ? name : "");
  table.follows.push(follows);
}

/**
 * @param {Table} table
 * @param {number} seat
 * @param {number} place from 1
 */
function removeChoice(table, seat, place) {
  table.ids[seat].splice(place - 1, 1);
  for (const line of seat ? table.cells : [table.cells]) line.splice(place, 1);
  delete table.follows;
}

/**
 * The table that is the whole game, so its shape may change.
 * @param {import("../form.js").Form} form
 * @param {Table} table
 * @param {(change: (table: Table) => void, focus?: string) => void} change makes a change; with
 *   `focus`, it draws the page again and goes to the input of that name
 * @param {OnPaste} onPaste
 */
export function makeTable(form, table, change, onPaste) {
  const problems = make("div", { className: "cell-problems", ariaLive: "polite" });
  const inputs = table.cells.map((line, row) =>
    line.map((value, column) => {
      if (!row && !column) return null;
      const hint = row && column ? (table.zero_sum ? "A" : "A, B") : `${row ? "A" : "B"}’s choice`;
      const key = `table.${row}.${column}`;
      const [made, problem] = form.input({ key, label: "", value, kind: "line", hint, note: "" });
      const input = /** @type {HTMLInputElement} */ (made);
      input.oninput = () =>
        change((table) => {
          setCell(table, row, column, input.value);
          const twin = column ? null : inputs[0][row];
          if (twin) twin.input.value = table.cells[0][row];
          name(table);
        });
      problems.append(problem);
      return { input, problem };
    }),
  );

  /** Says where each cell is, to a screen reader and in its problem. @param {Table} table */
  function name({ cells }) {
    inputs.forEach((line, row) => {
      line.forEach((cell, column) => {
        if (!cell) return;
        const [a, b] = [cells[row][0] || `Row ${row}`, cells[0][column] || `column ${column}`];
        const place =
          row && column ? `${a} against ${b}` : `${row ? "A" : "B"}’s choice ${row || column}`;
        cell.input.ariaLabel = cell.problem.dataset.place = place;
        cell.problem.classList.toggle("is-empty", !cell.input.value);
      });
    });
  }
  name(table);

  /**
   * @param {number} seat
   * @param {number} place
   */
  const remover = (seat, place) =>
    make(
      "button",
      {
        className: "remove",
        ariaLabel: `Remove ${seat ? "column" : "row"} ${place}`,
        title: `Remove this ${seat ? "column" : "row"}`,
        tabIndex: place === table.ids[seat].length ? 0 : -1,
        disabled: table.ids[seat].length === 1,
        onclick: () => change((table) => removeChoice(table, seat, place), "table.1.1"),
      },
      "×",
    );
  const adder = (/** @type {number} */ seat) => {
    const place = table.ids[seat].length + 1;
    const focus = seat ? `table.0.${place}` : `table.${place}.0`;
    const onclick = () => change((table) => addChoice(table, seat), focus);
    const word = seat ? "column" : "row";
    return make("button", { className: "add", ariaLabel: `Add a ${word}`, onclick }, `+ ${word}`);
  };

  const lines = gridLines(
    inputs.map((line) => line.map((cell) => cell?.input ?? null)),
    onPaste,
  );
  lines.forEach((line, row) => {
    line.append(make("td", {}, row ? remover(0, row) : adder(1)));
  });
  const foot = [adder(0), ...table.ids[1].map((_, at) => remover(1, at + 1))];
  lines.push(make("tr", {}, ...foot.map((button) => make("td", {}, button))));

  const zeroSum = make("input", { type: "checkbox", name: "zero-sum", checked: table.zero_sum });
  zeroSum.oninput = () => change((table) => (table.zero_sum = zeroSum.checked), zeroSum.name);
  return make(
    "div",
    { className: "stack" },
    make("div", { className: "scrolls" }, make("table", { className: "grid" }, ...lines)),
    problems,
    make("label", { className: "check" }, zeroSum, "Zero sum: one number a cell, which B pays A"),
  );
}

/**
 * The payouts of one step among several, whose cells are fields of the file.
 * @param {import("../form.js").Form} form
 * @param {{caption: string, rows: import("../form.js").Field[][]}} grid
 * @param {(text: string, row: number, column: number, inputs: Inputs) => void} onPaste
 */
export function makeGrid(form, { caption, rows }, onPaste) {
  const problems = make("div", { className: "cell-problems", ariaLive: "polite" });
  const inputs = rows.map((fields, row) => [
    ...(row ? [] : [null]),
    ...fields.map((field) => {
      const [input, problem] = form.input(field);
      problem.dataset.place = field.label;
      problems.append(problem);
      return /** @type {HTMLInputElement} */ (input);
    }),
  ]);
  const lines = gridLines(inputs, (text, row, column) => onPaste(text, row, column, inputs));
  const table = make("table", { className: "grid" }, make("caption", {}, caption), ...lines);
  return make("div", {}, make("div", { className: "scrolls" }, table), problems);
}

/**
 * @typedef {(HTMLInputElement | null)[][]} Inputs with null for the corner
 * @param {Inputs} inputs
 * @param {OnPaste} onPaste
 */
function gridLines(inputs, onPaste) {
  return inputs.map((line, row) => {
    const cells = line.map((input, column) => {
      if (!input) return corner();
      input.onfocus = () => input.select();
      input.onkeydown = (event) => {
        // Tab goes on to the next row, past the buttons at the end of this one.
        const wraps = event.key === "Tab" && column === line.length - 1 && inputs[row + 1];
        const [down, across] = wraps
          ? [1, -column]
          : (STEPS[event.key] ?? [0, sideways(event.key, input)]);
        if (event.isComposing || event.shiftKey || (!down && !across)) return;
        event.preventDefault();
        inputs[row + down]?.[column + across]?.focus();
      };
      input.onpaste = (event) => {
        const text = event.clipboardData?.getData("text/plain") ?? "";
        if (!/[\t\r\n|]/.test(text.trim())) return;
        event.preventDefault();
        onPaste(text, row, column);
      };
      return make(row && column ? "td" : "th", {}, input);
    });
    return make("tr", {}, ...cells);
  });
}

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
 * A table that is there to be read.
 * @param {string[][]} rows
 */
export function makeFixedTable([columns, ...rows]) {
  return make(
    "table",
    { className: "grid fixed" },
    make("tr", {}, corner(), ...columns.slice(1).map((text) => make("th", {}, text))),
    ...rows.map((row) =>
      make("tr", {}, ...row.map((text, at) => make(at ? "td" : "th", {}, text))),
    ),
  );
}
