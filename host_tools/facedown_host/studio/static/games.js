// The list of games to start from.

import { ask, attempt, make, part } from "./page.js";

/**
 * @typedef {object} Listed
 * @property {string} name a built-in id, or a file in the folder
 * @property {string} title
 * @property {string} long_title for a label set, this names its game too
 * @property {string} hint the word or two beside it on a device's menu
 * @property {string} about
 * @property {boolean} own whether it is a file in the folder
 * @property {boolean} labels whether it is a label set
 * @property {boolean} broken whether `about` says what is wrong with it
 */

/** @param {Listed} game */
function gameCard({ name, title, hint, about, own, broken }) {
  const link = make(
    "a",
    { className: "card game", href: `edit?game=${encodeURIComponent(name)}` },
    make("header", {}, make("h3", {}, title), make("span", {}, hint)),
    make("p", { className: broken ? "failed" : "faint" }, about),
    own && make("code", {}, name),
  );
  return make("li", {}, link);
}

attempt(async () => {
  /** @type {Listed[]} */
  const listed = await ask("game-list");
  const games = listed.filter((game) => !game.labels);
  part("own").replaceChildren(...games.filter((game) => game.own).map(gameCard));
  part("built-in").replaceChildren(...games.filter((game) => !game.own).map(gameCard));
  part("own-section").hidden = !games.some((game) => game.own);
});
