// Keeps the report in its frame up to date as plays finish.

import { ask, byId } from "./page.js";

const EVERY_MS = 2000;
const frame = byId("report", HTMLIFrameElement);
let shown = "";

async function follow() {
  const stamp = await ask(`${frame.getAttribute("src")}/stamp`).catch(() => shown);
  // A reload keeps the reader's place on the page.
  if (shown && stamp !== shown) frame.contentWindow?.location.reload();
  shown = stamp;
  setTimeout(follow, EVERY_MS);
}
follow();
