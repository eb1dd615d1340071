// Keeps the report in its frame up to date as plays finish, and says so when it is not.

import { byId, part, setText } from "../page.js";

const EVERY_MS = 2000;
const frame = byId("report", HTMLIFrameElement);
let wanted = `report.html${location.search}`;
let shown = { link: "", version: "" };

/** It asks for the version before the page, so that no change can slip in between unseen. */
export async function showReport(link = wanted) {
  wanted = link;
  const response = await fetch(link, { method: "HEAD" }).catch(() => null);
  if (link !== wanted) return;
  if (!response?.ok) {
    setText(part("offline"), "This report is out of date: the studio does not answer.");
    return;
  }
  const version = response.headers.get("etag") ?? "";
  if (link !== shown.link) frame.contentWindow?.location.replace(new URL(link, location.href));
  else if (version !== shown.version) frame.contentWindow?.location.reload(); // in the same place
  shown = { link, version };
  const behind = decodeURIComponent(response.headers.get("x-behind") ?? "");
  setText(part("offline"), behind && `This report lacks the latest plays. ${behind}`);
}

async function follow() {
  if (!document.hidden) await showReport();
  setTimeout(follow, EVERY_MS);
}
follow();
