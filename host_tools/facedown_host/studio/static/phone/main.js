// A student's phone: it shows whichever screen the studio's latest page calls for.

import { Link } from "./link.js";
import { drawDoor, LobbyScreen } from "./lobby.js";
import { el, region, setWords, word } from "./parts.js";
import { PlayScreen } from "./play.js";

/** @import { Door, Page } from "./shapes.js" */

const OFFLINE = "The studio does not answer. Check your Wi-Fi. Trying again…";

const [screen, spoken, offline] = ["screen", "spoken", "offline"].map(
  (id) => /** @type {HTMLElement} */ (document.getElementById(id)),
);

/**
 * Leaves text that is the same alone, or a screen reader would say it again.
 * @param {HTMLElement} element
 * @param {string} text
 */
function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** @param {string} text */
const speak = (text) => setText(spoken, text);

/** @type {Page | undefined} */
let page;
/** @type {PlayScreen | undefined} */
let playing;

const link = new Link(document.body.dataset.api ?? "", show, (isStale) =>
  setText(offline, isStale ? word("offline") || OFFLINE : ""),
);
const door = region(el("div", "door"), (/** @type {Door} */ state) => drawDoor(link, state));
let desk = document.body.dataset.desk;
const lobby = new LobbyScreen(link, speak);

function show(latest = page) {
  page = latest;
  if (!page) return;
  setWords(page.words);
  document.documentElement.lang = word("language");
  document.dir = page.direction;
  document.title = page.play?.title ?? page.lobby?.pseudonym ?? "Facedown";
  /** @param {HTMLElement} node */
  const mount = (node) => node.isConnected || screen.replaceChildren(node);
  if (desk && !page.door) {
    // The address is changed so that a reload next week does not seat the student here again.
    link.submit("desk", { value: desk }).then(() => history.replaceState(null, "", "/"));
    desk = "";
  }
  if (page.play) {
    if (playing?.play.id !== page.play.id) playing = new PlayScreen(link, page, page.play, speak);
    mount(playing.node);
    playing.show(page, page.play);
  } else if (page.lobby) {
    mount(lobby.node);
    lobby.show(page.lobby);
  } else if (page.door) {
    door.show(page.door);
    mount(door.node);
  }
}

link.watch();
