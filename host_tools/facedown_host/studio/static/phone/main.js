// A student's phone: it shows whichever screen the studio's latest page calls for.

import { Link } from "./link.js";
import { drawDoor, LobbyScreen, welcomeScreen } from "./lobby.js";
import { el, region, setWords, word } from "./parts.js";
import { PlayScreen } from "./play.js";

/** @import { Door, Page } from "./shapes.js" */

const LAST_MARGIN_PX = 16;
const NOT_SEATED = "That desk code did not get through. Scan it again.";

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
/** @type {HTMLElement | undefined} */
let welcome;

const link = new Link(document.body.dataset.api ?? "", show, (isStale) =>
  setText(offline, isStale ? word("offline") : ""),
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
  document.title = page.play?.title ?? page.who?.pseudonym ?? "Facedown";
  /** @param {HTMLElement} node */
  const mount = (node) => node.isConnected || screen.replaceChildren(node);
  if (page.who && link.submitted === "join") {
    welcome ??= welcomeScreen(page.who, () => {
      [link.submitted, welcome] = ["", undefined];
      show();
    });
    mount(welcome);
    return;
  }
  if (page.who && desk) {
    // The address is changed so that a reload next week does not seat the student here again.
    const seated = () => history.replaceState(null, "", "/");
    link.submit("desk", { value: desk }).then(seated, () => setText(offline, NOT_SEATED));
    desk = "";
  }
  if (page.play) {
    if (playing?.play.id !== page.play.id) playing = new PlayScreen(link, page, page.play, speak);
    mount(playing.node);
    playing.show(page, page.play);
  } else if (page.lobby && page.who) {
    mount(lobby.node);
    lobby.show(page.lobby, page.who);
  } else if (page.door) {
    door.show(page.door);
    mount(door.node);
  }
}

/** The footer hides where a page is cut off, so it says when there is more below. */
function markMore() {
  const isMore = scrollY + innerHeight < document.body.scrollHeight - LAST_MARGIN_PX;
  document.body.classList.toggle("more", isMore);
}
addEventListener("scroll", markMore);
new ResizeObserver(markMore).observe(document.body);

link.watch();
