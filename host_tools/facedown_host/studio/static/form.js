// What the game editor and a team's page share: fields, and a preview that follows the typing.

import { decodeFrame, makeDisplay } from "./display.js";
import { make, messageOf, part, say, setLines, setText } from "./page.js";

/**
 * @typedef {object} Field
 * @property {string} key
 * @property {string} label
 * @property {string} value
 * @property {"line" | "paragraphs" | "number" | "formula" | "switch"} kind
 * @property {string} hint shown while it is empty
 * @property {string} note shown below it
 * @typedef {{heading: string, help: string, fields: Field[], folded: boolean}} Section
 * @typedef {object} Preview
 * @property {Record<string, string>} problems by field; under "" is one that no field is to blame for
 * @property {{name: string, frame: string, text: string}[]} screens
 * @property {string[]} facts
 * @property {string[]} warnings
 * @property {Record<string, string>} cautions warnings about one text, by its key
 */

const PAUSE_MS = 250;
let inputsMade = 0;

export class Form {
  /** @type {Record<string, string>} the text of each field that has been typed in */
  edits = {};
  isUnsaved = false;
  /** @type {{key: string, input: HTMLInputElement | HTMLTextAreaElement, problem: HTMLElement}[]} */
  #inputs = [];
  #timer = 0;
  #isAsking = false;
  #isStale = false;

  /**
   * Ctrl+S presses the page's Save button, and leaving with unsaved changes asks first.
   * @param {() => Promise<Preview>} askForPreview
   */
  constructor(askForPreview) {
    this.askForPreview = askForPreview;
    addEventListener("beforeunload", (event) => {
      if (this.isUnsaved) event.preventDefault();
    });
    addEventListener("keydown", (event) => {
      if (event.key !== "s" || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      part("save").click();
    });
  }

  /** A page that keeps its edits elsewhere replaces this. */
  onType = (/** @type {string} */ key, /** @type {string} */ text) => {
    this.edits[key] = text;
    this.markChanged();
  };

  markChanged() {
    this.isUnsaved = true;
    setText(part("saved"), "Not saved yet");
    say("");
    this.previewSoon();
  }

  /** The preview follows once the typing pauses. */
  previewSoon() {
    part("preview").ariaBusy = "true";
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.preview(), PAUSE_MS);
  }

  /** @param {string} status */
  markSaved(status) {
    this.isUnsaved = false;
    setText(part("saved"), status);
  }

  clear() {
    this.edits = {};
    this.#inputs = [];
  }

  /**
   * An input, with room beside it for what is wrong.
   * @param {Field} field
   */
  input({ key, label, value, kind, hint }) {
    const problem = make("span", { className: "problem", id: `problem-${inputsMade++}` });
    const input = kind === "paragraphs" ? make("textarea", { rows: 3 }) : make("input");
    Object.assign(input, { name: key, value, placeholder: hint, ariaLabel: label });
    input.spellcheck = kind === "paragraphs";
    input.autocomplete = "off";
    input.setAttribute("aria-describedby", problem.id);
    const box = kind === "switch" && input instanceof HTMLInputElement ? input : null;
    if (box) Object.assign(box, { type: "checkbox", checked: value === "true" });
    input.oninput = () => {
      // A choice that both players have is a heading twice.
      for (const twin of this.#inputs) {
        if (twin.key === key && twin.input !== input) twin.input.value = input.value;
      }
      this.onType(key, box ? String(box.checked) : input.value);
    };
    this.#inputs.push({ key, input, problem });
    return [input, problem];
  }

  /**
   * Shows what somebody else has saved, in a field that has not been typed in here.
   * @param {string} key
   * @param {string} value
   */
  setValue(key, value) {
    for (const own of this.#inputs) if (own.key === key) own.input.value = value;
  }

  /** @param {Field} field */
  labelled(field) {
    const caption = make("span", {}, field.label);
    const note = field.note && make("small", { className: "faint" }, field.note);
    return make("label", { className: `field ${field.kind}` }, caption, ...this.input(field), note);
  }

  /** @param {Section} section */
  section({ heading, help, fields, folded }) {
    return make(
      "details",
      { open: !folded },
      make("summary", {}, make("h2", {}, heading)),
      help && make("p", { className: "faint" }, help),
      make("div", { className: "fields" }, ...fields.map((field) => this.labelled(field))),
    );
  }

  /** One request at a time: what is typed meanwhile is previewed next. */
  async preview() {
    this.#isStale = true;
    if (this.#isAsking) return;
    this.#isAsking = true;
    part("preview").ariaBusy = "true";
    while (this.#isStale) {
      this.#isStale = false;
      try {
        this.#show(await this.askForPreview());
      } catch (error) {
        setText(part("preview-problem"), messageOf(error));
      }
    }
    this.#isAsking = false;
    part("preview").ariaBusy = "false";
  }

  /** @param {Preview} preview */
  #show({ problems, screens, facts, warnings, cautions }) {
    const unplaced = { ...cautions };
    for (const { key, input, problem } of this.#inputs) {
      const name = key.replace(/^text\./, "");
      setText(problem, problems[key] ?? cautions[name] ?? "");
      if (input.checkVisibility?.()) delete unplaced[name];
      input.ariaInvalid = String(key in problems);
      if (key in problems) input.closest("details")?.setAttribute("open", "");
      // On a phone, the bar with Save could be covering it.
      if (key in problems && input === document.activeElement)
        problem.scrollIntoView({ block: "nearest" });
    }
    const isWrong = Object.keys(problems).length > 0;
    const isMarked = this.#inputs.some(({ key }) => key in problems);
    const summary =
      problems[""] ?? (isMarked ? "Put right what is marked in red." : Object.values(problems)[0]);
    setText(part("preview-problem"), summary ?? "");
    // What is shown is of an earlier game until the mistake is put right.
    for (const shown of part("preview").querySelectorAll(":scope > :not(#preview-problem)"))
      shown.toggleAttribute("inert", isWrong);
    if (isWrong) return;
    setLines(part("facts"), facts);
    const others = Object.entries(unplaced).map(
      ([key, text]) => `${key.split(".").pop()}: ${text}`,
    );
    setLines(part("warnings"), [...others, ...warnings]);
    part("screens").replaceChildren(
      ...screens.map(({ name, frame, text }) => {
        const display = makeDisplay(text);
        display.show(decodeFrame(frame));
        return make("figure", {}, display.node, make("figcaption", {}, name));
      }),
    );
  }
}
