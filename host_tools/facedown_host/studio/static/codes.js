// QR codes to print and cut out: one for each seat, and one for each team.

import { liveList, make, part, setText } from "./page.js";
import "./phones.js";
import { makeCode, watchRoom } from "./room.js";

/** @typedef {{title: string, detail: string, link: string}} Card */

/** @param {Card} card */
function codeCard({ title, detail }) {
  const code = makeCode(`${title}, ${detail}`);
  const typed = make("code");
  return {
    node: make("li", {}, make("h3", {}, title), make("p", {}, detail), code.node, typed),
    /** @param {Card} card */
    update({ link }) {
      code.update(link);
      setText(typed, link.replace("http://", ""));
    },
  };
}

const showCards = liveList(part("cards"), (/** @type {Card} */ card) => card.link, codeCard);

watchRoom(({ devices, teams, phones: { origin } }) => {
  const seats = devices.flatMap(({ name, seats }) =>
    seats.map(({ letter, link }) => ({
      title: name,
      detail: `Seat ${letter}`,
      link: origin + link,
    })),
  );
  const pages = teams.map(({ name, link }) => ({
    title: name,
    detail: "Your words and report",
    link: origin + link,
  }));
  showCards(origin ? [...seats, ...pages] : []);
  part("print").hidden = !origin;
});
part("print").onclick = () => print();
