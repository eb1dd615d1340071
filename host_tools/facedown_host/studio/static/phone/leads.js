// What a choice would lead to.

import { el, said, word } from "./parts.js";

/** @import { Option, Prospect } from "./shapes.js" */
/** @typedef {(choice: string) => Promise<Prospect[]>} LookUp */

const SETTLED_MS = 150; // a slider passes many amounts on its way

/** @param {Prospect} prospect */
export function payout([against, mine, theirs, note], againstClass = "against") {
  return el(
    "span",
    "payout",
    against && el("span", "unseen", `${word("if_they")} `),
    said("span", againstClass, against),
    said("b", "mine", mine),
    said("span", "theirs", theirs && word("they_get", { value: theirs })),
    said("span", "note", note),
  );
}

/** @param {Prospect[]} prospects */
function draw(prospects) {
  if (!prospects.length) return [];
  const isWordy = prospects.some(([against, , , note]) => (against + note).length > 24);
  const heading = prospects.some(([against]) => against) ? "if_they" : "you_get";
  const cells = prospects.map((prospect) => payout(prospect));
  return [
    el("p", "label", word(heading)),
    el("div", `payouts ${isWordy ? "wordy" : ""}`, ...cells),
  ];
}

/**
 * The box under the choices, for the one that is picked.
 * @param {LookUp | undefined} lookUp for a decision that is too large to be sent with them all
 */
export function leadsBox(lookUp) {
  const node = el("div", "leads");
  node.role = "status";
  /** @type {Option | undefined} */
  let picked;
  /** @param {Option | undefined} option */
  const show = (option) => {
    picked = option;
    node.replaceChildren(...draw(option?.prospects ?? []));
    if (!lookUp || !option || option.prospects.length) return;
    setTimeout(async () => {
      if (picked === option) option.prospects = await lookUp(option.id);
      if (picked === option) node.replaceChildren(...draw(option.prospects));
    }, SETTLED_MS);
  };
  return { node, show };
}
