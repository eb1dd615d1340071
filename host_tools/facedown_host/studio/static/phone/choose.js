// The three ways to choose: buttons, an amount, or a hand of cards. None starts with a pick,
// since that would sway the answer.

import { button, el, said, word } from "./parts.js";

/** @import { Decision, Option, Prospect } from "./shapes.js" */
/** @typedef {(option: Option | undefined) => void} OnPick */

const MOST_COLUMNS = 5;

/**
 * @param {Decision} decision
 * @param {string} picked the id of a choice that is locked already
 * @param {OnPick} onPick
 */
export function chooser(decision, picked, onPick) {
  const draw = { buttons, amount, hand }[decision.kind];
  const question = said("legend", "question", decision.question);
  if (!decision.question) question.replaceChildren(el("span", "unseen", word("pick")));
  question.hidden = false;
  const node = el("fieldset", `chooser ${decision.kind}`, question);
  node.append(...draw(decision.options, picked, onPick));
  return node;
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

/** @param {Prospect} prospect */
function payout([against, mine, theirs, note], againstClass = "against") {
  return el(
    "span",
    "payout",
    against && el("span", "unseen", `${word("if_they")} `),
    said("span", againstClass, against),
    said("b", "mine", mine),
    said("span", "theirs", word("they_get", { value: theirs })),
    said("span", "note", note),
  );
}

/** Says what the choice that is picked would lead to. */
function leadsBox() {
  const node = el("div", "leads");
  node.role = "status";
  /** @param {Prospect[]} prospects */
  const show = (prospects) => {
    const isWordy = prospects.some(([against, , , note]) => (against + note).length > 24);
    const cells = prospects.map((prospect) => payout(prospect));
    const heading = prospects.some(([against]) => against) ? "if_they" : "you_get";
    const list = el("div", isWordy ? "payouts wordy" : "payouts", ...cells);
    node.replaceChildren(...(cells.length ? [el("p", "label", word(heading)), list] : []));
  };
  /** @param {Option | undefined} option */
  const bringUp = (option) => {
    show(option?.prospects ?? []);
    node.scrollIntoView({ block: "nearest", behavior: "smooth" });
  };
  return { node, show, bringUp };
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
  const leads = leadsBox();
  /** @type {OnPick} */
  const pick = (option) => {
    if (!isTable) leads.bringUp(option);
    onPick(option);
  };
  const rows = options.map((option) =>
    el(
      "label",
      "option",
      radio(option, picked, pick),
      said("span", "name", option.label),
      ...(isTable ? option.prospects.map((prospect) => payout(prospect, "unseen")) : []),
    ),
  );
  const list = el("div", isTable ? "rows" : "tiles", ...rows);
  list.style.setProperty("--columns", String(heads.length));
  const longest = Math.max(...options.map(({ label }) => label.length));
  // A name that is too long to stand beside its payouts, or another name, gets a line to itself.
  list.classList.toggle("stacked", longest > (isTable ? [22, 22, 22, 9, 6, 2][heads.length] : 14));
  list.classList.toggle("terse", longest <= 3);
  if (isTable && heads.some(Boolean)) {
    const names = heads.map((head) => said("span", "", head));
    const head = el("div", "heads", el("span", "name", word("if_they")), ...names);
    head.ariaHidden = "true"; // each row says its own
    list.prepend(head);
  }
  return [list, leads.node];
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
  const leads = leadsBox();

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
    leads.show(option?.prospects ?? []);
    if (isWrong) leads.node.append(said("p", "failed", word("no_such", { value: input.value })));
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
  const stepper = el("div", "stepper", less, input, more);
  const scale = el("div", "scale", slider, said("p", "label", range));
  stepper.dir = slider.dir = "ltr";
  return [stepper, scale, leads.node];
}

/**
 * @param {Option[]} options
 * @param {string} picked
 * @param {OnPick} onPick
 */
function hand(options, picked, onPick) {
  const leads = leadsBox();
  /** @type {OnPick} */
  const pick = (option) => {
    leads.bringUp(option);
    onPick(option);
  };
  const suits = [...new Set(options.map(({ group }) => group))].map((suit) => {
    const cards = options
      .filter(({ group }) => group === suit)
      .map((option) => {
        const input = radio(option, picked, pick);
        input.ariaLabel = option.label;
        return el("label", "card short", input, option.short);
      });
    return el("div", "suit", said("p", "label", suit), el("div", "cards", ...cards));
  });
  leads.show(options.find(({ id }) => id === picked)?.prospects ?? []);
  return [el("div", "suits", ...suits), leads.node];
}
