// The form for one activity: to start it at once, add it to the plan, or change it.

import { byId, make, onPress, part, setText } from "./page.js";
import { change, watchRoom } from "./room.js";

/** @typedef {{name: string, long_title: string, about: string, own: boolean, labels: boolean, broken: boolean}} Listed */

const TEAMS = "teams";
const ABOUT_TEAMS = "Each pair is dealt a team’s game that neither of them wrote or has played.";
const form = byId("composer", HTMLFormElement);
const game = byId("game", HTMLSelectElement);
const partners = byId("partners", HTMLSelectElement);
const [times, rounds] = ["times", "rounds"].map((id) => byId(id, HTMLInputElement));
const versions = () => [...part("versions").querySelectorAll("select")];

/** @type {Listed[]} */
let games = [];
let changing = ""; // the id of the planned activity that the form holds, if any
let isRunning = false;

/**
 * @param {HTMLSelectElement} select
 * @param {string} value may be one that a plan names, though it is not on the list
 */
function fill(select, value) {
  /** @type {[string, (game: Listed) => boolean][]} */
  const kinds = [
    ["Your own", (own) => own.own],
    ["Built in", (own) => !own.own && !own.labels],
    ["In other words", (own) => !own.own && own.labels],
  ];
  const groups = kinds.map(([label, belongs]) => {
    const options = games.filter(belongs).map((own) => new Option(own.long_title, own.name));
    return make("optgroup", { label, hidden: !options.length }, ...options);
  });
  select.replaceChildren(new Option(select === game ? "Pick a game" : "None", ""), ...groups);
  if (select === game) {
    select.append(make("optgroup", { label: "Workshop" }, new Option("The teams’ games", TEAMS)));
  }
  if (![...select.options].some((own) => own.value === value)) select.add(new Option(value));
  select.value = value;
}

/** @param {Listed[]} listed */
export function offerGames(listed) {
  if (JSON.stringify(listed) === JSON.stringify(games)) return;
  games = listed;
  for (const select of versions()) fill(select, select.value);
}

function addVersion(value = "") {
  const select = make("select");
  fill(select, value);
  const caption = make("span", { className: "faint" }, "or, dealt at random");
  part("versions").append(make("label", {}, caption, select));
  return select;
}

function update() {
  const isWorkshop = game.value === TEAMS;
  if (isWorkshop) for (const select of versions().slice(1)) select.parentElement?.remove();
  rounds.disabled = part("add-version").hidden = isWorkshop;
  const about = games.find((own) => own.name === game.value)?.about ?? "";
  setText(part("about"), isWorkshop ? ABOUT_TEAMS : about);
  const heading = isRunning ? "Plan what comes next" : "Play a game";
  setText(part("composer-title"), changing ? "Change the activity" : heading);
  setText(part("add"), changing ? "Change it" : "Add to the plan");
  part("start-now").hidden = isRunning || Boolean(changing);
  part("cancel").hidden = !changing;
}

function clear() {
  changing = "";
  for (const select of versions().slice(1)) select.parentElement?.remove();
  form.reset();
  update();
}

/** @param {import("./room.js").Activity} activity */
export function edit({ id, plan }) {
  clear();
  changing = id;
  fill(game, plan.game[0]);
  for (const name of plan.game.slice(1)) addVersion(name);
  partners.value = plan.partners;
  times.value = String(plan.plays);
  rounds.value = String(plan.rounds ?? "");
  update();
  game.focus();
}

/** @param {boolean} start */
async function send(start) {
  if (!form.reportValidity()) return;
  await change("activity/add", {
    game: versions().flatMap((select) => select.value || []),
    plays: times.valueAsNumber,
    partners: partners.value,
    rounds: (!rounds.disabled && rounds.valueAsNumber) || null,
    id: changing,
    start,
  });
  clear();
}

form.onsubmit = (event) => event.preventDefault();
game.onchange = update;
part("add-version").onclick = () => addVersion().focus();
part("cancel").onclick = clear;
onPress(part("start-now"), () => send(true));
onPress(part("add"), () => send(false));

watchRoom((room) => {
  isRunning = Boolean(room.running);
  const isPlanned = room.activities.some((own) => own.id === changing && own.status === "planned");
  if (!isPlanned) changing = "";
  update();
});
