// Keeps the report in its frame up to date as plays finish, and says so when it is not.

import { byId, part, setText } from "./page.js";

const EVERY_MS = 2000;
const frame = byId("report", HTMLIFrameElement);
let shown = { link: "", version: "" };

async function look() {
  const link = frame.src;
  const response = await fetch(link, { method: "HEAD" }).catch(() => null);
  if (!response?.ok) return "This report is no longer kept up to date: the studio does not answer.";
  const version = response.headers.get("etag") ?? "";
  // A reload keeps the reader's place on the page.
  if (link === shown.link && version !== shown.version) frame.contentWindow?.location.reload();
  shown = { link, version };
  const behind = decodeURIComponent(response.headers.get("x-behind") ?? "");
  return behind && `This report lacks the latest plays. ${behind}`;
}

async function follow() {
  if (!document.hidden) setText(part("offline"), await look());
  setTimeout(follow, EVERY_MS);
}
setTimeout(follow); // once the page has said which report it wants
