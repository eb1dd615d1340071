// A team's own page: its words, beside the screens that they make.

import { Form } from "./form.js";
import { ask, byId, onPress, part, setText } from "./page.js";
import { follow } from "./room.js";

/** @typedef {{game: string, sections: import("./form.js").Section[]}} Words */

const POLL_MS = 3000;
const here = location.pathname;
/** @type {Record<string, string>} each field as it was last read or saved */
let was = {};
/** @type {Record<string, string>} */
const labels = {};
const form = new Form(() => ask(`${here}/preview`, { edits: form.edits }));

/** @param {Words} words */
function layOut(words) {
  setText(part("game"), words.game);
  form.clear();
  part("sections").replaceChildren(...words.sections.map((section) => form.section(section)));
  form.markSaved("Nothing changed yet");
  part("editor").hidden = false;
  was = {};
}

// A teammate's save shows up in every field but those that are being typed in here.
const refresh = follow(`${here}/words`, POLL_MS, (/** @type {Words} */ words) => {
  if (words.game !== part("game").textContent && !form.isUnsaved) layOut(words);
  const fields = words.sections.flatMap((section) => section.fields);
  const changed = fields.filter(({ key, value }) => value !== was[key] && !(key in form.edits));
  for (const { key, label, value } of changed) {
    form.setValue(key, value);
    was[key] = value;
    labels[key] = label;
  }
  if (changed.length) form.preview();
});

onPress(part("try-it"), async () => {
  const link = await ask(`${here}/trial`, { edits: form.edits });
  // Setting `src` would leave a step for the browser's Back button each time.
  byId("bot-game", HTMLIFrameElement).contentWindow?.location.replace(link);
  byId("trying", HTMLDialogElement).showModal();
});

onPress(part("save"), async () => {
  const sent = { ...form.edits };
  /** @type {Record<string, string>} what teammates saved first, in the fields that were not saved */
  const clashes = await ask(`${here}/save`, { edits: sent, was });
  was = { ...was, ...sent, ...clashes };
  for (const key in sent) {
    if (form.edits[key] === sent[key] && !(key in clashes)) delete form.edits[key];
  }
  if (!Object.keys(form.edits).length) form.markSaved("Saved");
  await refresh();
  const lines = Object.keys(clashes).map((key) => `${labels[key]}: “${clashes[key]}”`);
  if (lines.length) {
    const advice = "The rest is saved. Save again to put yours in its place.";
    throw new Error(`A teammate has just saved\n${lines.join("\n")}\n${advice}`);
  }
});
