// QR codes to print and cut out: the class's, each team's, and two for each desk.

import { ask, attempt, byId, liveList, make, part, setText } from "../page.js";
import "./phones.js";
import { change, makeCode, watchRoom } from "../room.js";

/** @typedef {{title: string, detail: string, link: string}} Card */

/** @param {Card} card */
function codeCard({ title, detail }) {
  const code = makeCode(`${title}, ${detail}`);
  const typed = make("code");
  return {
    node: make("li", {}, make("h2", {}, title), make("p", {}, detail), code.node, typed),
    /** @param {Card} card */
    update({ link }) {
      code.update(link);
      setText(typed, link.replace("http://", ""));
    },
  };
}

const showCards = liveList(part("cards"), (/** @type {Card} */ card) => card.link, codeCard);

const desks = byId("desks", HTMLInputElement);
/** @type {Record<string, string>} each chair's link, by a name such as "3A" */
let chairs = {};

watchRoom(async (room) => {
  if (Object.keys(chairs).length !== 2 * room.desks) chairs = await ask("chairs");
  const cards = [
    { title: room.code, detail: "Join the class", link: `/${room.code}` },
    ...room.teams.map(({ name, link }) => ({ title: name, detail: "Your words and report", link })),
    ...Object.entries(chairs).map(([name, link]) => ({
      title: `Desk ${name.slice(0, -1)}`,
      detail: `Chair ${name.slice(-1)}`,
      link,
    })),
  ];
  const { origin } = room.phones;
  showCards(origin ? cards.map((card) => ({ ...card, link: origin + card.link })) : []);
  part("print").hidden = !origin;
  desks.defaultValue = String(room.desks); // shown only until the teacher types a number
});
desks.onchange = () =>
  desks.reportValidity() && attempt(() => change("desks", { count: desks.valueAsNumber }));
part("print").onclick = () => print();
