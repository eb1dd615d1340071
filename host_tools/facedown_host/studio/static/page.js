// What every page needs: making elements, and asking the studio.

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * Strings become text nodes, so whatever a user typed stays text.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {NoInfer<Partial<HTMLElementTagNameMap[Tag]>>} properties
 * @param {Child[]} children
 * @returns {NoInfer<HTMLElementTagNameMap[Tag]>}
 */
export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  for (const child of children) if (child) element.append(child);
  return element;
}

/**
 * @template {HTMLElement} Kind
 * @param {string} id
 * @param {new () => Kind} kind
 */
export function byId(id, kind) {
  const element = document.getElementById(id);
  if (!(element instanceof kind)) throw new Error(`The page has no ${kind.name} called ${id}.`);
  return element;
}

/** @param {string} id */
export const part = (id) => byId(id, HTMLElement);

/**
 * Leaves text that is the same alone, or a screen reader would say it again.
 * @param {HTMLElement} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * @param {HTMLElement} list
 * @param {string[]} lines
 */
export function setLines(list, lines) {
  if (list.textContent === lines.join("")) return;
  list.replaceChildren(...lines.map((line) => make("li", {}, line)));
}

/**
 * Keeps one element for each item, so that the focus survives an update.
 * @template Item
 * @param {HTMLElement} parent
 * @param {(item: Item) => string} keyOf
 * @param {(item: Item) => {node: HTMLElement, update: (item: Item) => void}} create
 * @returns {(items: Item[]) => void}
 */
export function liveList(parent, keyOf, create) {
  /** @type {Map<string, ReturnType<typeof create>>} */
  let rows = new Map();
  return (items) => {
    const before = rows;
    rows = new Map(items.map((item) => [keyOf(item), before.get(keyOf(item)) ?? create(item)]));
    for (const item of items) rows.get(keyOf(item))?.update(item);
    if ([...rows.keys()].join() !== [...before.keys()].join()) {
      parent.replaceChildren(...[...rows.values()].map((row) => row.node));
    }
  };
}

const UNREACHABLE = "The studio does not answer. Is it still running?";

/**
 * With a body this is a POST. It rejects with an Error whose message is for the user.
 * @param {string} path
 * @param {object} [body]
 * @returns {Promise<any>}
 */
export async function ask(path, body) {
  const post = { method: "POST", body: JSON.stringify(body) };
  const response = await fetch(path, body && post).catch(() => {
    throw new Error(UNREACHABLE);
  });
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

const NOTICE_MS = 8000;
let noticeTimer = 0;

/**
 * Says something at the foot of the page. A failure stays until the user does something else.
 * @param {string} text
 */
export function say(text, failed = false) {
  part("notice").classList.toggle("failed", failed);
  part("notice").textContent = text;
  clearTimeout(noticeTimer);
  if (text && !failed) noticeTimer = setTimeout(() => say(""), NOTICE_MS);
}

/**
 * Does `work`, and has `tell` show its failure.
 * @param {() => Promise<unknown>} work
 */
export async function attempt(work, tell = say) {
  tell("");
  await work().catch((error) => tell(messageOf(error), true));
}

/**
 * A button is dimmed while its work goes on, and cannot start it a second time.
 * @param {HTMLElement} button
 * @param {() => Promise<unknown>} work
 */
export function onPress(button, work, tell = say) {
  button.onclick = async () => {
    if (button.ariaDisabled) return;
    button.ariaDisabled = "true";
    await attempt(work, tell);
    button.ariaDisabled = null;
  };
}

/**
 * @param {number} number
 * @param {string} thing
 */
export const count = (number, thing) => `${number} ${thing}${number === 1 ? "" : "s"}`;
