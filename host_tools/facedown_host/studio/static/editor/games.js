// The shelf: the teacher's own games, and those to start from.

import { ask, attempt, byId, count, make, onPress, part, say, setText } from "../page.js";
import { openDevices } from "./devices.js";
import { makeFixedTable } from "./table.js";

/**
 * @typedef {object} Listed
 * @property {string} name a built-in id, or a file in the folder
 * @property {string} id as a device and the log know it
 * @property {string} title
 * @property {string} long_title for a label set, this names its game too
 * @property {string} hint
 * @property {string} about
 * @property {string} fingerprint
 * @property {string[][]} table
 * @property {boolean} own whether it is a file in the folder
 * @property {boolean} labels whether it is a label set
 * @property {boolean} broken whether `about` says what is wrong with it
 */

const renaming = byId("renaming", HTMLDialogElement);
const newTitle = byId("new-title", HTMLInputElement);
const newGame = /** @type {HTMLElement} */ (part("new").parentElement);

/**
 * @param {string} text
 * @param {string} title of the game that it acts on
 * @param {() => Promise<unknown> | void} work
 */
function action(text, title, work) {
  const button = make("button", { className: "quiet", ariaLabel: `${text}: ${title}` }, text);
  onPress(button, async () => work());
  return button;
}

/** @param {Listed} game */
function gameCard(game) {
  const { name, title, own, broken } = game;
  const link = make("a", { href: `edit?game=${encodeURIComponent(name)}` }, title);
  const words = `edit?words=${encodeURIComponent(name)}`;
  const actions = [
    own && !broken && action("Rename", title, () => rename(game)),
    own && !broken && action("Copy", title, () => copy(game)),
    own && action("Delete", title, () => remove(game)),
    !broken && !game.labels && action("New words", title, () => location.assign(words)),
    !broken && action("Devices", title, () => openDevices(game)),
  ];
  const about = make("p", { className: broken ? "failed" : "faint" }, game.about);
  return make(
    "li",
    { className: "card" },
    make(
      "header",
      {},
      make(own ? "h2" : "h3", {}, link),
      make("span", {}, game.hint || (own && name)),
    ),
    game.table.length ? makeFixedTable(game.table) : about,
    make("p", { className: "row" }, ...actions),
  );
}

/** @param {Listed} game */
function rename({ name, title }) {
  const tell = (/** @type {string} */ problem) => setText(part("rename-problem"), problem);
  const work = async () => {
    await ask("games/rename", { game: name, title: newTitle.value });
    renaming.close();
    await refresh();
  };
  onPress(part("rename"), work, tell);
  newTitle.value = title;
  tell("");
  renaming.showModal();
  newTitle.select();
}
newTitle.onkeydown = (event) => {
  if (event.key === "Enter" && !event.isComposing) part("rename").click();
};

/** @param {Listed} game */
async function copy({ name }) {
  const title = await ask("games/copy", { game: name });
  await refresh();
  say(`The copy is called ${title}.`);
}

/** @param {Listed} game */
async function remove({ name, title }) {
  await ask("games/delete", { game: name });
  await refresh();
  byId("bin", HTMLDetailsElement).open = true;
  part("bin-count").focus();
  say(`Deleted ${title}. Its plays stay in the log, and you can bring it back.`);
}

/** @param {Listed} game */
function deletedRow(game) {
  const restore = () => ask("games/restore", { game: game.name }).then(refresh);
  return make(
    "li",
    { className: "row" },
    make("b", {}, game.title),
    action("Bring it back", game.title, restore),
    game.id && action("Take off devices", game.title, () => openDevices(game, true)),
  );
}

async function refresh() {
  /** @type {{games: Listed[], deleted: Listed[]}} */
  const { games, deleted } = await ask("games/shelf", {});
  const shipped = games.filter((game) => !game.own);
  part("own").replaceChildren(newGame, ...games.filter((game) => game.own).map(gameCard));
  part("built-in").replaceChildren(...shipped.filter((game) => !game.labels).map(gameCard));
  part("label-sets").replaceChildren(...shipped.filter((game) => game.labels).map(gameCard));
  part("deleted").replaceChildren(...deleted.map(deletedRow));
  setText(part("bin-count"), count(deleted.length, "deleted game"));
  part("bin").hidden = !deleted.length;
}

// This also fires on coming back from the editor to a page that the browser has kept.
addEventListener("pageshow", () => attempt(refresh));
