// The parts of the preview that only the editor has: the phone, and the table that formulas give.

import { byId, make, part, setText } from "../page.js";
import { makeFixedTable } from "./table.js";

/**
 * @typedef {object} Playable all of it is left out while the draft has a mistake
 * @property {string} [fingerprint]
 * @property {string} [rules] as players will read them
 * @property {string} [limit] why a device, or even a phone, cannot play it
 * @property {string} [trial] the phone's page
 * @property {string} [bot]
 * @property {Record<string, string>} [bots] each one's title, by its name
 * @property {string[][]} [worked_out]
 * @property {boolean} [may_be_table]
 */

const frame = byId("trial", HTMLIFrameElement);
export const bot = byId("bot", HTMLSelectElement);
let link = "";
let playing = "";

/** Setting `src` would leave a step for the browser's Back button each time. */
const visit = (/** @type {string} */ path) => frame.contentWindow?.location.replace(path);

/**
 * @param {Playable} preview
 * @param {boolean} hasTable whether there are payouts to type in
 */
export function showPlayable(preview, hasTable) {
  if (!preview.fingerprint) return;
  const rows = hasTable ? [] : (preview.worked_out ?? []);
  part("payouts").hidden = !hasTable && !rows.length;
  part("worked-out").hidden = !rows.length;
  part("worked-out-table").replaceChildren(rows.length ? makeFixedTable(rows) : "");
  part("to-table").hidden = !preview.may_be_table;
  const rules = document.querySelector("textarea[name='text.rules']");
  if (rules instanceof HTMLTextAreaElement) rules.placeholder = preview.rules ?? "";
  part("device").hidden = false;
  setText(part("limit"), preview.limit ?? "");
  part("phone").hidden = !preview.trial;
  if (!preview.trial) return;
  link = preview.trial;
  if (playing === `${preview.fingerprint} ${preview.bot}`) return;
  playing = `${preview.fingerprint} ${preview.bot}`;
  const bots = Object.entries(preview.bots ?? {});
  bot.replaceChildren(...bots.map(([value, title]) => make("option", { value }, title)));
  bot.value = preview.bot ?? "";
  visit(`${link}?preview`);
}

export function playFromStart() {
  visit(link);
  frame.focus();
}
