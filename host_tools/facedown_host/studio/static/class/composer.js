// The form for one activity: to start it at once, add it to the plan, or change it.

import { byId, make, onPress, part, setText } from "../page.js";
import { change, watchRoom } from "../room.js";

/**
 * @typedef {object} Listed games.py makes it
 * @property {string} name
 * @property {string} title
 * @property {string} long_title
 * @property {string} hint
 * @property {string} about
 * @property {number} rounds 0 if the number is not fixed
 * @property {boolean} own
 * @property {boolean} labels
 * @property {boolean} broken
 */

const WORKSHOP = {
  name: "teams",
  title: "The teams’ games",
  hint: "",
  about: "Each pair is dealt a team’s game that neither of them wrote or has played.",
};
const form = byId("composer", HTMLFormElement);
const partners = byId("partners", HTMLSelectElement);
const [times, rounds] = ["times", "rounds"].map((id) => byId(id, HTMLInputElement));
const versions = () => [...part("versions").querySelectorAll("select")];
const picked = () => String(new FormData(form).get("game") ?? "");

/** @type {Listed[]} */
let games = [];
let changing = ""; // the id of the planned activity that the form holds, if any
/** @type {import("../room.js").Room | undefined} */
let room;

/** @returns {[string, Listed[]][]} */
const shelves = () => [
  ["Your own", games.filter((game) => game.own)],
  ["Built in", games.filter((game) => !game.own && !game.labels)],
  ["With a story", games.filter((game) => !game.own && game.labels)],
];

/** A plan may name a file that is not on the list. */
const isStray = (/** @type {string} */ name) =>
  Boolean(name) && ![...games, WORKSHOP].some((game) => game.name === name);

/** @param {string} chosen */
function showGames(chosen) {
  /** @type {[string, {name: string, title: string, hint: string}[]][]} */
  const groups = [...shelves(), ["Workshop", [WORKSHOP]]];
  if (isStray(chosen)) groups.push(["In the plan", [{ name: chosen, title: chosen, hint: "" }]]);
  const rows = groups.flatMap(([heading, group]) => {
    const chips = group.map(({ name, title, hint }) => {
      const radio = make("input", { type: "radio", name: "game", value: name, required: true });
      radio.checked = name === chosen;
      return make("label", { title: hint }, radio, title);
    });
    const caption = make("span", { className: "faint" }, heading);
    return chips.length ? [caption, make("div", {}, ...chips)] : [];
  });
  part("games").replaceChildren(...rows);
}

/** @param {Listed[]} listed */
export function offerGames(listed) {
  const sorted = [...listed].sort((a, b) => a.title.localeCompare(b.title));
  if (JSON.stringify(sorted) === JSON.stringify(games)) return;
  games = sorted;
  showGames(picked());
  const chosen = versions().map((select) => select.value);
  part("versions").replaceChildren();
  for (const name of chosen) addVersion(name);
}

function addVersion(chosen = "") {
  const groups = shelves().map(([label, group]) => {
    const options = group.map((game) => new Option(game.long_title, game.name));
    return make("optgroup", { label, hidden: !options.length }, ...options);
  });
  const stray = isStray(chosen) && new Option(chosen);
  const select = make("select", {}, new Option("None", ""), ...groups, stray);
  select.value = chosen;
  const caption = make("span", { className: "faint" }, "Or, dealt evenly and at random");
  part("versions").append(make("label", {}, caption, select));
  return select;
}

function update() {
  const isWorkshop = picked() === WORKSHOP.name;
  if (isWorkshop) part("versions").replaceChildren();
  rounds.disabled = part("add-version").hidden = isWorkshop;
  const game = games.find((own) => own.name === picked());
  rounds.placeholder = game?.rounds ? String(game.rounds) : "as usual";
  const about = game?.labels ? `${game.long_title}. ${game.about}` : game?.about;
  setText(part("about"), isWorkshop ? WORKSHOP.about : (about ?? "Pick a game to read its rules."));
  const heading = room?.running ? "Plan what comes next" : "Play a game";
  setText(part("composer-title"), changing ? "Change the activity" : heading);
  setText(part("add"), changing ? "Change it" : "Add to the plan");
  part("start-now").hidden = Boolean(room?.running || changing);
  part("cancel").hidden = !changing;
}

function clear() {
  changing = "";
  part("versions").replaceChildren();
  form.reset();
  update();
}

/** @param {import("../room.js").Activity} activity */
export function edit({ id, plan }) {
  clear();
  changing = id;
  showGames(plan.game[0]);
  for (const name of plan.game.slice(1)) addVersion(name);
  partners.value = plan.partners;
  times.value = String(plan.plays);
  rounds.value = String(plan.rounds ?? "");
  update();
  partners.focus();
}

/** The first two to join an empty class could finish an activity before the rest had begun. */
export const mayStart = () =>
  room?.students.length !== 0 || confirm("Nobody has joined yet. Start all the same?");

/** @param {boolean} start */
async function send(start) {
  if (!form.reportValidity() || (start && !mayStart())) return;
  await change("activity/add", {
    game: [picked(), ...versions().flatMap((select) => select.value || [])],
    plays: times.valueAsNumber,
    partners: partners.value,
    rounds: (!rounds.disabled && rounds.valueAsNumber) || null,
    id: changing,
    start,
  });
  clear();
}

form.onsubmit = (event) => event.preventDefault();
form.onchange = update;
part("add-version").onclick = () => addVersion().focus();
part("cancel").onclick = clear;
onPress(part("start-now"), () => send(true));
onPress(part("add"), () => send(false));

watchRoom((latest) => {
  room = latest;
  const isPlanned = room.activities.some((own) => own.id === changing && own.status === "planned");
  if (!isPlanned) changing = "";
  update();
});
