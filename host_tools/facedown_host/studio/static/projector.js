// For the whole room: a code for each free seat, and how far each table has got.
// It shows no table's display, since others are yet to play that game for the first time.

import { byId, liveList, make, onPress, part, setText } from "./page.js";
import "./report.js";
import { change, makeCode, refreshRoom, watchRoom } from "./room.js";

/**
 * @typedef {import("./room.js").Device} Device
 * @typedef {import("./room.js").Seat} Seat
 */

const TABLES_A_PAGE = 6; // with more, the codes are too small to scan from a seat
let page = 0;
let origin = "";

/** @param {Seat} seat */
function seatCard({ id, letter }) {
  const code = makeCode(`seat ${id}`);
  const chip = make("div", { className: "no-code" }, make("b", { className: "chip" }, letter));
  const caption = make("figcaption");
  /** @param {Seat} seat */
  function update({ state, link }) {
    code.node.hidden = state !== "free" || !origin;
    chip.hidden = !code.node.hidden;
    chip.classList.toggle("free", state === "free");
    if (!code.node.hidden) code.update(origin + link);
    setText(caption, state === "free" ? `Seat ${letter}` : `${letter} has joined`);
  }
  return { node: make("figure", {}, code.node, chip, caption), update };
}

function tableCard() {
  const name = make("h2");
  const doing = make("span");
  const seats = make("div", { className: "pair" });
  const showSeats = liveList(seats, (/** @type {Seat} */ seat) => seat.id, seatCard);
  return {
    node: make("li", { className: "card" }, make("header", {}, name, doing), seats),
    /** @param {Device} table */
    update(table) {
      setText(name, table.name);
      setText(doing, table.doing);
      showSeats(table.seats);
    },
  };
}

const showTables = liveList(part("tables"), (/** @type {Device} */ t) => t.port, tableCard);

watchRoom(({ devices, phones }) => {
  origin = phones.origin;
  const tables = devices.filter((device) => device.seats.length);
  const pages = Math.ceil(tables.length / TABLES_A_PAGE) || 1;
  page %= pages;
  showTables(tables.slice(page * TABLES_A_PAGE, (page + 1) * TABLES_A_PAGE));
  part("tables").classList.toggle("few", tables.length <= 4);
  part("more").hidden = pages === 1;
  setText(part("more"), `More tables (${page + 1} of ${pages})`);
  part("let-in").hidden = phones.open;
  const invitation = origin ? "Scan a seat with your phone’s camera." : phones.problem;
  setText(part("invitation"), tables.length ? invitation : "This class has no virtual tables.");
});

part("more").onclick = () => {
  page++;
  refreshRoom();
};
onPress(part("let-in"), () => change("phones", { open: true }));
part("full-screen").onclick = () =>
  document.fullscreenElement
    ? document.exitFullscreen()
    : document.documentElement.requestFullscreen();
part("view").onclick = () => {
  const report = byId("report", HTMLIFrameElement);
  report.hidden = !document.body.classList.toggle("reporting");
  part("view").textContent = report.hidden ? "Show the report" : "Show the seats";
};
