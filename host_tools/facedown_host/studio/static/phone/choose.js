// The three ways to choose: buttons, an amount, or a hand of cards. None starts with a pick,
// since that would sway the answer.

import { leadsBox, payout } from "./leads.js";
import { button, el, said, word } from "./parts.js";

/** @import { LookUp } from "./leads.js" */
/** @import { Decision, Option } from "./shapes.js" */
/** @typedef {(option: Option | undefined) => void} OnPick */

const MOST_COLUMNS = 5;
// By the number of columns: how many letters fit at 320 pixels, in a heading and in a row's name.
const COLUMN_LETTERS = [0, 18, 11, 9, 7, 6];
const NAME_LETTERS = [0, 22, 22, 9, 6, 2];

/** @param {string[]} texts */
const longest = (texts) => Math.max(...texts.map((text) => text.length));

/**
 * @param {Decision} decision
 * @param {string} picked the id of a choice that is locked already
 * @param {OnPick} onPick
 * @param {LookUp} lookUp
 */
export function chooser(decision, picked, onPick, lookUp) {
  const draw = { buttons, amount, hand }[decision.kind];
  const question = said("legend", "question", decision.question);
  if (!decision.question) question.replaceChildren(el("span", "unseen", word("pick")));
  question.hidden = false;
  let isTapped = false;
  const leads = leadsBox(decision.isLarge ? lookUp : undefined, () => {
    // For an amount, scrolling would take its buttons from under the finger.
    if (isTapped && decision.kind !== "amount") leads.node.scrollIntoView({ block: "nearest" });
  });
  leads.show(decision.options.find(({ id }) => id === picked));
  const controls = draw(decision.options, picked, (option) => {
    isTapped = true;
    leads.show(option);
    onPick(option);
  });
  const hint = said("p", "label hint", decision.hint);
  return el("fieldset", `chooser ${decision.kind}`, question, ...controls, leads.node, hint);
}

/**
 * @param {Option} option
 * @param {string} picked
 * @param {OnPick} onPick
 */
function radio(option, picked, onPick) {
  const input = el("input", "unseen");
  Object.assign(input, { type: "radio", name: "choice", value: option.id });
  input.checked = option.id === picked;
  input.onchange = () => onPick(option);
  return input;
}

/**
 * With few columns, the buttons are the rows of the payout table.
 * @param {Option[]} options
 * @param {string} picked
 * @param {OnPick} onPick
 */
function buttons(options, picked, onPick) {
  /** @param {Option} option */
  const headsOf = (option) => option.prospects.map(([against]) => against);
  const heads = headsOf(options[0]);
  const isTable =
    heads.length > 0 &&
    heads.length <= MOST_COLUMNS &&
    options.every((option) => headsOf(option).join() === heads.join());
  // Where the other's choices are too long to head columns, each button lists them.
  const room = COLUMN_LETTERS[heads.length];
  const isWordy = heads.some((head) => head.length > 2 * room || longest(head.split(" ")) > room);
  const rows = options.map((option) =>
    el(
      "label",
      "option",
      radio(option, picked, onPick),
      said("span", "name", option.label),
      ...(isTable
        ? option.prospects.map((own) => payout(own, isWordy ? "against" : "unseen"))
        : []),
    ),
  );
  const list = el("div", isTable ? "rows" : "tiles", ...rows);
  list.style.setProperty("--columns", String(isWordy ? 1 : heads.length));
  const name = longest(options.map(({ label }) => label));
  // A name that is too long to stand beside its payouts, or another name, gets a line to itself.
  list.classList.toggle(
    "stacked",
    isTable ? isWordy || name > NAME_LETTERS[heads.length] : name > 14,
  );
  list.classList.toggle("terse", name <= 3);
  list.classList.toggle("wordy", isTable && isWordy);
  if (isTable && heads.some(Boolean)) {
    const names = isWordy ? [] : heads.map((head) => said("span", "", head));
    const head = el("div", "heads", el("span", "name", word("if_they")), ...names);
    head.ariaHidden = "true"; // each row says its own
    list.prepend(head);
  }
  return [list];
}

/**
 * Digits of any script, and any dash for a minus.
 * @param {string} typed
 */
function plainNumber(typed) {
  const digits = typed.normalize("NFKC").replace(/\p{Nd}/gu, (digit) => {
    let code = digit.codePointAt(0) ?? 0;
    let value = 0;
    while (/\p{Nd}/u.test(String.fromCodePoint(--code))) value += 1;
    return String(value % 10);
  });
  const plain = digits.replace(/[−–—]/g, "-").replace(/\s/g, "");
  return /^[-+]?\d+$/.test(plain) ? String(Number(plain)) : plain;
}

/**
 * @param {Option[]} options in order, from the least
 * @param {string} picked
 * @param {OnPick} onPick
 */
function amount(options, picked, onPick) {
  const [least, most] = [options[0], options[options.length - 1]];
  const input = el("input", "figure");
  // The number pad of an iPhone has no minus.
  input.inputMode = least.short.startsWith("-") ? "text" : "numeric";
  Object.assign(input, { autocomplete: "off", placeholder: "?", maxLength: 16, dir: "ltr" });
  const range = word("range", { low: least.short, high: most.short }).replaceAll("-", "−");
  input.ariaLabel = `${word("amount")}, ${range}`;
  const slider = el("input", "slider unset");
  Object.assign(slider, { type: "range", min: 0, max: options.length - 1, value: 0 });
  slider.ariaLabel = word("amount");
  const problem = el("p", "failed");
  problem.role = "status";

  let place = -1;
  const read = () => {
    const typed = plainNumber(input.value);
    place = options.findIndex(({ short }) => short === typed);
    const option = options[place];
    slider.classList.toggle("unset", !option);
    slider.ariaValueText = option?.label ?? word("pick_amount");
    if (option) slider.value = String(place);
    const isWrong = !option && typed !== "" && typed !== "-";
    input.ariaInvalid = String(isWrong);
    problem.textContent = isWrong ? word("no_such", { value: input.value }) : "";
    onPick(option);
  };
  /** @param {number} to */
  const go = (to) => {
    input.value = options[Math.max(0, Math.min(options.length - 1, to))].short;
    read();
  };
  const less = button("−", () => go(place - 1), "step");
  const more = button("+", () => go(place + 1), "step");
  [less.ariaLabel, more.ariaLabel] = [word("less"), word("more")];
  input.oninput = read;
  // A tap on the place where the unseen thumb rests is a click, but no input.
  slider.oninput = slider.onclick = () => go(Number(slider.value));
  input.onkeydown = (event) => {
    const by = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (by) go(place + by);
  };
  input.value = options.find(({ id }) => id === picked)?.short ?? "";
  read();
  const [low, high] = [least, most].map(({ short }) =>
    el("span", "label", short.replace("-", "−")),
  );
  const stepper = el("div", "stepper", less, input, more);
  const scale = el("div", "scale", low, slider, high);
  stepper.dir = scale.dir = "ltr";
  return [stepper, scale, problem];
}

/**
 * @param {Option[]} options
 * @param {string} picked
 * @param {OnPick} onPick
 */
function hand(options, picked, onPick) {
  const suits = [...new Set(options.map(({ group }) => group))].map((suit) => {
    const cards = options
      .filter(({ group }) => group === suit)
      .map((option) => {
        const input = radio(option, picked, onPick);
        input.ariaLabel = option.label;
        return el("label", "card number", input, option.short);
      });
    return el("div", "suit", said("p", "label", suit), el("div", "cards", ...cards));
  });
  return [el("div", "suits", ...suits)];
}
