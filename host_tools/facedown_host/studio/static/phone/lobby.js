// Joining, and all that lies between plays.

import { button, el, region, said, word } from "./parts.js";

/** @import { Link } from "./link.js" */
/** @import { Door, Lobby, Who } from "./shapes.js" */

const CODE = { autocapitalize: "characters", autocomplete: "off", spellcheck: false };
const NAME = { autocomplete: "name", maxLength: 60, dir: "auto" };

/**
 * @param {string} label
 * @param {string} name
 * @param {object} properties
 */
function field(label, name, properties) {
  const input = Object.assign(el("input"), { name, required: true }, properties);
  return el("label", "field", said("span", "faint", label), input);
}

/**
 * A form whose fields are sent to `path`, once however often its button is tapped.
 * @param {Link} link
 * @param {string} path
 * @param {string} label
 * @param {HTMLElement[]} fields
 * @param {[string, string][]} offers buttons that send a value of their own
 */
function form(link, path, label, fields, offers = []) {
  const problem = el("p", "failed");
  problem.role = "alert";
  let isBusy = false;
  /** @param {object} body */
  const send = async (body) => {
    if (isBusy) return;
    [isBusy, problem.textContent] = [true, ""];
    await link.submit(path, body).catch((error) => problem.append(error.message));
    isBusy = false;
  };
  const quick = offers.map(([text, value]) => button(text, () => send({ value }), "offer"));
  const node = el("form", "form", ...quick, ...fields, label && el("button", "primary", label));
  node.append(problem);
  node.onsubmit = (event) => {
    event.preventDefault();
    send(Object.fromEntries(new FormData(node)));
  };
  return node;
}

/**
 * @param {Link} link
 * @param {Door} door
 */
export function drawDoor(link, { isOpen, asksName, wasIn, hasMet }) {
  const { code = "", desk = "" } = document.body.dataset;
  const fields = desk
    ? [Object.assign(el("input"), { type: "hidden", name: "desk", value: desk })]
    : [field("The code on the screen", "code", { ...CODE, value: code })];
  const name = asksName ? [field(word("give_name"), "name", NAME)] : [];
  const back = el(
    "details",
    "panel",
    el("summary", "", "I have joined this class before"),
    form(link, "return", "Get back in", [field(word("return_code"), "value", CODE)]),
    el("p", "label", "Lost it? Your teacher can look it up."),
  );
  // A browser forgets its student when the studio's address changes, as it may every week.
  back.open = wasIn || hasMet || !isOpen;
  const join = isOpen && form(link, "join", "Join as a new student", [...fields, ...name]);
  const logo = Object.assign(el("img"), { src: "/static/logo.svg", alt: "", width: 56 });
  const gone = "You carried on in another browser, or the teacher took you out of the class.";
  return [
    logo,
    el("h1", "", isOpen ? "Join the class" : "The class is closed to newcomers"),
    wasIn && el("p", "notice", gone),
    ...(back.open ? [back, join] : [join, back]),
  ];
}

/** @param {Pick<Lobby, "plays" | "unit">} lobby */
function drawPlays({ plays, unit }) {
  if (!plays.length) return [];
  const heads = ["your_plays", "you", "they"].map((name) => said("th", "", word(name)));
  const rows = plays.map(({ title, chips, moves, note }) => {
    const sides = chips.map((own, place) =>
      el(
        "td",
        "",
        said("b", "", own),
        " ",
        said("span", "faint", unit),
        said("p", "label", moves[place]),
      ),
    );
    return el("tr", "", el("td", "", said("span", "", title), said("p", "label", note)), ...sides);
  });
  return [el("table", "", el("thead", "", el("tr", "", ...heads)), el("tbody", "", ...rows))];
}

/** @param {Who} who */
const drawWho = (who) => [said("p", "faint", word("you_are_in")), said("h1", "", who.pseudonym)];

/** @param {Who} who */
const drawCode = (who) => [said("p", "big", who.returnCode), said("p", "", word("keep_it"))];

/**
 * A newcomer sees their return code before all else, since some browsers forget them at once.
 * @param {Who} who
 * @param {() => void} goOn
 */
export const welcomeScreen = (who, goOn) =>
  el(
    "div",
    "door",
    el("div", "welcome", ...drawWho(who)),
    el("div", "panel", said("p", "faint", word("return_code")), ...drawCode(who)),
    button(word("noted"), goOn),
  );

export class LobbyScreen {
  who = region(el("div", "welcome"), drawWho);
  status = region(el("div", "form"), (/** @type {string[]} */ [status, ...details]) => [
    said("p", "turn idle", status),
    ...details.map((detail) => said("p", "faint", detail)),
  ]);
  // These are apart from the field below them, so that a new offer does not wipe what is typed.
  offers = region(el("div"), (/** @type {Pick<Lobby, "asks" | "offers">} */ { asks, offers }) => [
    offers.length > 0 && form(this.link, asks, "", [], offers),
  ]);
  question = region(el("div"), (/** @type {string[]} */ [asks, number]) => {
    const theirs = { inputMode: "numeric", autocomplete: "off", maxLength: 6 };
    const own = el("div", "", said("p", "faint", word("your_number")), el("p", "big", number));
    const fields = {
      name: [field(word("give_name"), "value", NAME)],
      neighbour: [own, field(word("their_number"), "value", theirs)],
    }[asks];
    return [fields && form(this.link, asks, word("send"), fields)];
  });
  plays = region(el("div"), drawPlays);
  // It is folded away, since a neighbour is about to look at this page.
  code = region(el("details", "panel"), (/** @type {Who} */ who) => [
    said("summary", "faint", word("return_code")),
    ...drawCode(who),
  ]);
  node = el(
    "div",
    "lobby",
    ...[this.who, this.status, this.offers, this.question, this.plays, this.code].map(
      ({ node }) => node,
    ),
  );

  /**
   * @param {Link} link
   * @param {(text: string) => void} speak
   */
  constructor(link, speak) {
    this.link = link;
    this.speak = speak;
  }

  /**
   * @param {Lobby} lobby
   * @param {Who} who
   */
  show({ status, details, asks, number, offers, plays, unit }, who) {
    const worded = { ...who, language: word("you_are_in") }; // so that new words redraw it
    this.who.show(worded);
    this.status.show([status, ...details]);
    this.offers.show({ asks, offers });
    this.question.show([asks, number]);
    this.plays.show({ plays, unit });
    this.code.show(worded);
    this.speak(status);
  }
}
