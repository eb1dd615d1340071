// Keeps the report in its frame up to date as plays finish.

import { byId } from "./page.js";

const EVERY_MS = 2000;
const frame = byId("report", HTMLIFrameElement);
let shown = "";

async function follow() {
  if (!frame.hidden && !document.hidden) {
    const response = await fetch(frame.src, { method: "HEAD" }).catch(() => null);
    const version = response?.headers.get("etag") ?? shown;
    // A reload keeps the reader's place on the page.
    if (shown && version !== shown) frame.contentWindow?.location.reload();
    shown = version;
  }
  setTimeout(follow, EVERY_MS);
}
follow();
