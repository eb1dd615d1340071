// What both players look at: the scores, the table, a move's result, and the rounds so far.

import { cardFace, chips, el, labelledCard, pile, said, sizeFor, word } from "./parts.js";

/** @import { Card, Play, Result, Round, Side, Table } from "./shapes.js" */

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
          said("span", "label", word("won")),
          ...won.map((rank) => cardFace(rank, "tiny")),
        ),
    ),
  );

/** @param {{sides: Side[], table: Table}} play */
export function drawTable({ sides, table }) {
  const [mine, theirs] = sides.map(({ cards }) => cards.map(labelledCard));
  const things = [...mine, ...table.piles.map(pile), ...table.cards.map(labelledCard), ...theirs];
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

/**
 * A choice, on a card that turns face up.
 * @param {Card} card
 * @param {string} size
 */
function turning([label, face, question], size) {
  const front = el("span", `card ${size}`, said("span", "asked", question));
  front.append(said("span", "face", face));
  const back = cardFace("");
  back.ariaHidden = "true";
  return [said("span", "label", label), el("span", "turning", front, back)];
}

/**
 * @param {Result} result
 * @param {Play} play
 */
export function drawResult({ outcomes, cards }, { sides, unit }) {
  const isTwo = Boolean(outcomes[1].reason);
  const size = sizeFor(outcomes.flatMap(({ played }) => (played ? [played[1]] : [])));
  const columns = outcomes.map(({ played, paid, reason, sums }, place) =>
    el(
      "div",
      "outcome",
      el("span", "unseen", sides[place].name),
      el("div", "played", ...(played ? turning(played, size) : [])),
      el("p", "gain", said("b", "paid", paid), " ", said("span", "label", unit)),
      el("div", "reason", said("p", "", isTwo ? reason : ""), said("p", "label", sums)),
    ),
  );
  return el(
    "div",
    "result",
    el("div", "outcomes", ...columns),
    !isTwo && said("p", "reason fact", outcomes[0].reason),
    cards.length > 0 && el("div", "things", ...cards.map(labelledCard)),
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
      payout.closest(".outcome")?.append(chip);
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
  const isPaid = rounds.some(({ paid }) => paid.some((own) => own !== "0"));
  const rows = rounds.flatMap(({ number, dealt, held, played, paid }) => {
    const cells = played.map((moves, place) => {
      const cards = held[place].map((face) => cardFace(face, "tiny"));
      const made = moves.map((move) => said("span", "move", move));
      return el("td", "", el("div", "", ...cards, ...made, isPaid && said("b", "", paid[place])));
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
