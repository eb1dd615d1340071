// A team's own page: its words, beside the screens that they make.

import { Form } from "./form.js";
import { ask, attempt, onPress, part, setText } from "./page.js";

const here = location.pathname;
/** @type {Record<string, string>} each field as it was last read or saved */
let was = {};
const form = new Form(() => ask(`${here}/preview`, { edits: form.edits }));

onPress(part("save"), async () => {
  const sent = { ...form.edits };
  await ask(`${here}/save`, { edits: sent, was });
  was = { ...was, ...sent };
  for (const key in sent) if (form.edits[key] === sent[key]) delete form.edits[key];
  const isAllSaved = Object.keys(form.edits).length === 0;
  if (isAllSaved) form.markSaved("Saved. Your teacher sends it to your table.");
});

attempt(async () => {
  /** @type {{game: string, sections: import("./form.js").Section[]}} */
  const words = await ask(`${here}/words`);
  for (const { fields } of words.sections) for (const { key, value } of fields) was[key] = value;
  setText(part("game"), words.game);
  part("sections").replaceChildren(...words.sections.map((section) => form.section(section)));
  form.markSaved("Nothing changed yet");
  part("editor").hidden = false;
  form.preview();
});
