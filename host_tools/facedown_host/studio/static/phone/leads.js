// What a choice would lead to.

import { el, said, word } from "./parts.js";

/** @import { Option, Prospect } from "./shapes.js" */
/** @typedef {(choice: string) => Promise<Prospect[]>} LookUp */

const SETTLED_MS = 80; // a slider passes many amounts on its way

/** @param {Prospect} prospect */
export function payout([against, mine, theirs, note], againstClass = "against") {
  return el(
    "span",
    "payout",
    against && el("span", "unseen", `${word("if_they")} `),
    said("span", againstClass, against),
    mine && el("span", "mine", said("span", "", word("you_get")), " ", said("b", "", mine)),
    theirs &&
      el("span", "theirs", said("span", "", word("they_get")), " ", said("span", "", theirs)),
    said("span", "note", note),
  );
}

/** @param {Prospect[]} prospects */
function draw(prospects) {
  if (!prospects.length) return [];
  const isWordy = prospects.some(
    ([against, mine, , note]) => (against + note).length > 24 || mine.length > 10,
  );
  const heading = prospects.some(([against]) => against) ? "if_they" : "would_pay";
  const cells = prospects.map((prospect) => payout(prospect));
  return [
    el("p", "label", word(heading)),
    el("div", `payouts ${isWordy ? "wordy" : ""}`, ...cells),
  ];
}

/**
 * The box under the choices, for the one that is picked.
 * @param {LookUp | undefined} lookUp for a decision that is too large to be sent with them all
 * @param {() => void} onFill
 */
export function leadsBox(lookUp, onFill) {
  const node = el("div", "leads");
  node.role = "status";
  /** @type {Option | undefined} */
  let picked;
  /** @param {Prospect[]} prospects */
  const fill = (prospects) => {
    node.ariaBusy = "false";
    node.replaceChildren(...draw(prospects));
    onFill();
  };
  /** @param {Option | undefined} option */
  const show = (option) => {
    picked = option;
    if (!lookUp || !option || option.prospects.length) return fill(option?.prospects ?? []);
    // Until the answer comes, the last one keeps its room unseen, so that the page does not jump.
    node.ariaBusy = "true";
    setTimeout(async () => {
      if (picked === option) option.prospects = await lookUp(option.id);
      if (picked === option) fill(option.prospects);
    }, SETTLED_MS);
  };
  return { node, show };
}
