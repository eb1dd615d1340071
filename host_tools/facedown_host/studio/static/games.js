// The list of games to start from.

import { action, ask, make, part } from "./page.js";

/**
 * @typedef {object} Listed
 * @property {string} name a built-in id, or a file in the folder
 * @property {string} title
 * @property {string} long_title for a label set, this names its game too
 * @property {string} about
 * @property {boolean} own whether it is a file in the folder
 * @property {boolean} labels whether it is a label set
 * @property {boolean} broken whether `about` says what is wrong with it
 */

/** @param {Listed} game */
function gameCard({ name, title, about, own, broken }) {
  const link = make(
    "a",
    { className: "card game", href: `edit?game=${encodeURIComponent(name)}` },
    make("h3", {}, title),
    make("p", { className: broken ? "failed" : "faint" }, about),
    own && make("code", {}, name),
  );
  return make("li", {}, link);
}

action(async () => {
  /** @type {Listed[]} */
  const listed = await ask("game-list");
  const games = listed.filter((game) => !game.labels);
  part("own").replaceChildren(...games.filter((game) => game.own).map(gameCard));
  part("built-in").replaceChildren(...games.filter((game) => !game.own).map(gameCard));
  part("own-section").hidden = !games.some((game) => game.own);
})();
