// A team's own page: its words, and its part of the report.

import { Form, guardChanges } from "./form.js";
import { action, ask, part, setText } from "./page.js";

const here = location.pathname;
/** @type {Record<string, string>} each field as it was last read or saved */
let was = {};
let isUnsaved = false;

const form = new Form(
  () => ask(`${here}/preview`, { edits: form.edits }),
  () => {
    isUnsaved = true;
    setText(part("saved"), "Not saved yet");
  },
);

part("save").onclick = action(async () => {
  const sent = { ...form.edits };
  await ask(`${here}/save`, { edits: sent, was });
  was = { ...was, ...sent };
  for (const key in sent) if (form.edits[key] === sent[key]) delete form.edits[key];
  isUnsaved = Object.keys(form.edits).length > 0;
  if (!isUnsaved) setText(part("saved"), "Saved. Your teacher sends it to your table.");
});
guardChanges(() => isUnsaved);

action(async () => {
  /** @type {{game: string, sections: import("./form.js").Section[]}} */
  const words = await ask(`${here}/words`);
  for (const { fields } of words.sections) for (const { key, value } of fields) was[key] = value;
  setText(part("game"), words.game);
  part("sections").replaceChildren(...words.sections.map((section) => form.section(section)));
  part("editor").hidden = false;
  form.preview();
})();
