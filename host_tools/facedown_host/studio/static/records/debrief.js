// The debrief on the projector: one chart at a time, with theory hidden until it is asked for.

import { byId, make, part, setText } from "../page.js";

/** @typedef {{topic: string, headline: string, basis: string, theory: string, svg: string}} Slide */

const EVERY_MS = 1000;
const LONG = 110; // letters, beyond which a sentence is set smaller
const asked = new URLSearchParams(location.search);
const [places, beside] = [byId("place", HTMLSelectElement), byId("beside", HTMLSelectElement)];
/** @type {{slides: Slide[], leaders: Slide[]}} */
let deck = { slides: [], leaders: [] };
let instead = ""; // what to say where there is no chart
let version = "";
const at = { slides: 0, leaders: 0 };
/** @type {"slides" | "leaders"} */
let side = "slides";

const button = (/** @type {string} */ id) => byId(id, HTMLButtonElement);

/** @param {boolean} isShown */
function reveal(isShown) {
  part("slide").classList.toggle("revealed", isShown);
  part("reveal").ariaPressed = String(isShown);
}

function show() {
  if (!deck.leaders.length) side = "slides";
  const slides = deck[side];
  const slide = slides[Math.min(at[side], slides.length - 1)];
  for (const name of /** @type {const} */ (["topic", "headline", "basis", "theory"])) {
    const text = slide?.[name] ?? (name === "headline" ? instead : "");
    setText(part(name), text);
    part(name).classList.toggle("long", text.length > LONG);
  }
  part("chart").innerHTML = slide?.svg ?? ""; // the studio has escaped every word in it
  const names = slides.map(({ topic }, place) => `${place + 1} of ${slides.length}: ${topic}`);
  places.replaceChildren(...names.map((name) => make("option", {}, name)));
  places.selectedIndex = slide ? slides.indexOf(slide) : -1;
  places.hidden = !slide;
  button("previous").disabled = side === "slides" && places.selectedIndex < 1;
  button("next").disabled = side === "slides" && places.selectedIndex === slides.length - 1;
  button("reveal").disabled = !slide?.theory && !part("chart").querySelector(".theory *");
  button("leaders").disabled = !deck.leaders.length;
  button("leaders").ariaPressed = String(side === "leaders");
}

/**
 * A step beyond the leaderboard goes back to the charts.
 * @param {number} place
 */
function goTo(place) {
  if (side === "leaders" && !deck.leaders[place]) side = "slides";
  else if (deck[side][place]) at[side] = place;
  else return;
  reveal(false);
  show();
}

/** @param {string[][]} activities */
function offerBeside(activities) {
  const own = asked.get("activity") || activities[0]?.[0];
  const others = [["", "Beside…"], ...activities.filter(([id]) => id !== own)];
  beside.replaceChildren(...others.map(([value, text]) => make("option", { value }, text)));
  beside.selectedIndex = Math.max(
    0,
    others.findIndex(([id]) => id === asked.get("beside")),
  );
  beside.hidden = others.length === 1;
}

/** Gives what is out of date, if anything is. */
async function look() {
  const link = `debrief/deck?${asked}`;
  const response = await fetch(link, { headers: { "x-version": version } }).catch(() => null);
  if (!response?.ok)
    return "These charts are no longer kept up to date: the studio does not answer.";
  const found = await response.json();
  if (link === `debrief/deck?${asked}` && (found.progress || found.slides)) {
    version = String(found.version);
    deck = found.progress ? { slides: [], leaders: [] } : found;
    instead = found.progress || found.why_none || "No two people finished a play.";
    setText(part("title"), found.title ?? "");
    offerBeside(found.progress ? [] : found.activities);
    show();
  }
  return found.behind && `These charts lack the latest plays. ${found.behind}`;
}

async function follow() {
  setText(part("offline"), await look());
  setTimeout(follow, EVERY_MS);
}

part("next").onclick = part("slide").onclick = () => goTo(places.selectedIndex + 1);
part("previous").onclick = () => goTo(places.selectedIndex - 1);
part("reveal").onclick = () => reveal(!part("slide").classList.contains("revealed"));
part("leaders").onclick = () => {
  side = side === "slides" ? "leaders" : "slides";
  reveal(false);
  show();
};
places.onchange = () => {
  goTo(places.selectedIndex);
  places.blur();
};
beside.onchange = () => {
  asked.set("beside", beside.value);
  history.replaceState(null, "", `?${asked}`);
  [version, at.slides] = ["", 0];
  beside.blur();
  reveal(false);
  look();
};

// A clicker sends PageDown and PageUp, or arrows, and b or a full stop to blank the screen.
const KEYS = {
  next: ["arrowright", "arrowdown", "pagedown", " "],
  previous: ["arrowleft", "arrowup", "pageup"],
  reveal: ["t", "b", "."],
  leaders: ["l"],
};
document.onkeydown = (event) => {
  const key = event.key.toLowerCase();
  const isButtons = key === " " && event.target instanceof HTMLButtonElement;
  const isOthers = event.ctrlKey || event.metaKey || event.altKey;
  if (isButtons || isOthers || event.target instanceof HTMLSelectElement) return;
  const [id] = Object.entries(KEYS).find(([, keys]) => keys.includes(key)) ?? [];
  if (!id) return;
  event.preventDefault();
  part(id).click();
};
part("leave").hidden = window !== window.parent;
follow();
