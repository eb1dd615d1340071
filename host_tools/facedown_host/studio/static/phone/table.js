// What both players look at: the scores, the table, a move's result, and the rounds so far.

import { cardFace, chips, el, labelledCard, pile, said, word } from "./parts.js";

/** @import { Play, Result, Round, Side, Table } from "./shapes.js" */

const TURN_MS = 700; // as long as play.css takes to turn the cards
const FLIGHT_MS = 550;
const MOST_FLYING = 8;

/** @param {{sides: Side[], unit: string}} scores */
export const drawScores = ({ sides, unit }) =>
  sides.map(({ letter, name, role, chips, won }) =>
    el(
      "div",
      "side",
      el(
        "p",
        "who",
        el("b", "", el("span", "letter", letter), " ", said("span", "", name)),
        said("span", "label", role),
      ),
      el("p", "score", said("b", "total", chips), said("span", "label", unit)),
      won.length > 0 &&
        el(
          "p",
          "won",
          el("span", "unseen", word("won")),
          ...won.map((rank) => cardFace(rank, "tiny")),
        ),
    ),
  );

/** @param {{sides: Side[], table: Table}} play */
export function drawTable({ sides, table }) {
  const [mine, theirs] = sides.map(({ name, cards, moves }, place) => [
    ...cards.map((card) => labelledCard({ ...card, label: card.label || name })),
    ...moves.map((face) =>
      labelledCard({ label: word(place ? "they_chose" : "you_chose"), face, note: "" }),
    ),
  ]);
  const middle = [...table.piles.map(pile), ...table.cards.map((card) => labelledCard(card))];
  const things = [...mine, ...middle, ...theirs];
  const [title, ...story] = table.story;
  const scenario = el(
    "details",
    "story",
    said("summary", "", title ?? ""),
    ...story.map((part) => said("p", "", part)),
  );
  scenario.open = table.cards.length === 0; // by the time of the prizes, it has been read
  return [
    title && scenario,
    things.length > 0 && el("div", "things", ...things),
    ...table.facts.map((fact) => said("p", "fact", fact)),
  ];
}

/** @param {string} face */
function turning(face) {
  const back = cardFace("");
  back.ariaHidden = "true";
  return el("span", "turning", cardFace(face), back);
}

/**
 * @param {Result} result
 * @param {Side[]} sides
 */
export function drawResult({ outcomes, cards }, sides) {
  const isTwo = Boolean(outcomes[1].reason);
  const columns = outcomes.map(({ played, paid, cut }, place) =>
    el(
      "div",
      "outcome",
      el("span", "unseen", sides[place].name),
      el("div", "played", played && turning(played)),
      said("b", "paid", paid),
      el(
        "div",
        "reason",
        said("p", "", isTwo ? outcomes[place].reason : ""),
        said("p", "label", cut),
      ),
    ),
  );
  const turned = cards.map((card) => labelledCard(card));
  return el(
    "div",
    "result",
    el("div", "outcomes", ...columns),
    !isTwo && said("p", "reason fact", outcomes[0].reason),
    turned.length > 0 && el("div", "things", ...turned),
  );
}

/**
 * Once the cards have turned, chips fly between each payout and its total, which then changes.
 * @param {HTMLElement} screen
 * @param {Result} result
 */
export function moveChips(screen, { outcomes }) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  outcomes.forEach(({ paid, before, after }, place) => {
    const total = screen.querySelectorAll(".total bdi")[place];
    const payout = screen.querySelectorAll(".paid")[place];
    const gain = Number(paid.replace("−", "-"));
    const [from, to] = (gain > 0 ? [payout, total] : [total, payout]).map((end) => {
      const { x, y, width, height } = end.getBoundingClientRect();
      return `${x + width / 2}px ${y + height / 2}px`;
    });
    const flying = chips(gain).slice(0, MOST_FLYING);
    if (!flying.length) return;
    total.textContent = before;
    const flights = flying.map((chip, order) => {
      chip.classList.add("flying");
      payout.parentElement?.append(chip);
      const path = { translate: [from, to], opacity: [1, 1] };
      const delay = TURN_MS + 70 * order;
      return chip.animate(path, { duration: FLIGHT_MS, delay, easing: "ease-in-out" }).finished;
    });
    flights[0].then(() => {
      if (total.textContent === before) total.textContent = after;
      total.parentElement?.animate({ scale: [1, 1.2, 1] }, 350);
    });
  });
}

/** @param {{rounds: Round[], names: string[]}} past */
export function drawRounds({ rounds, names }) {
  if (!rounds.length) return [];
  const heads = [word("rounds"), ...names].map((name) => said("th", "", name));
  const rows = rounds.flatMap(({ number, dealt, held, played, paid }) => {
    const cells = played.map((moves, place) => {
      const cards = held[place].map((face) => cardFace(face, "tiny"));
      const own = el("span", "moves", ...cards, ...moves.map((move) => said("span", "move", move)));
      return el("td", "", el("div", "", own, said("b", "", paid[place])));
    });
    const under = Object.assign(said("td", "label", dealt), { colSpan: 2 });
    const row = el("tr", "", el("td", "", String(number)), ...cells);
    return [row, dealt && el("tr", "dealt", el("td"), under)];
  });
  const [head, body] = [el("thead", "", el("tr", "", ...heads)), el("tbody", "", ...rows)];
  return [el("table", "rounds", el("caption", "unseen", word("so_far")), head, body)];
}

/** @param {Play} play */
export function drawRules({ rules, tables, sides }) {
  /** @param {string[]} parts */
  const prose = (parts) => el("div", "prose", ...parts.map((part) => said("p", "", part)));
  const [goal, ...sections] = rules;
  const more = el("details", "", said("summary", "", word("tables")), ...tables.map(prose));
  return [
    ...goal.map((part) => said("p", "goal", part)),
    ...sections.map(prose),
    ...(tables.length ? [more] : []),
    said("p", "notice", word("you_are", { role: sides[0].role || sides[0].letter })),
  ];
}
