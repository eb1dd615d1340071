// The small things that a phone's screens are made of.

/** @import { Card, Pile } from "./shapes.js" */
/** @typedef {Node | string | false | null | undefined} Child */

const MOST_CHIPS_DRAWN = 30;

/** @type {Record<string, string>} */
const DEFAULT_WORDS = JSON.parse(document.body.dataset.words ?? "{}");
let words = DEFAULT_WORDS;

/** @param {Record<string, string>} latest those that the game has of its own */
export function setWords(latest) {
  words = { ...DEFAULT_WORDS, ...latest };
}

/**
 * One of the phone's own words, as the game's text has it.
 * @param {string} name
 * @param {Record<string, string>} blanks
 */
export const word = (name, blanks = {}) =>
  (words[`phone.${name}`] ?? "").replace(/\{(\w+)\}/g, (blank, key) => blanks[key] ?? blank);

/**
 * Strings become text nodes, so whatever a user typed stays text.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {Child[]} children
 */
export function el(tag, className = "", ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  for (const child of children) if (child) element.append(child);
  return element;
}

/**
 * Words from a game's text, which run in their own direction whatever the page's is.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {string} text
 */
export function said(tag, className, text) {
  const element = el(tag, className, text && el("bdi", "", keepSigns(text)));
  element.hidden = !text;
  return element;
}

/**
 * In right-to-left text, "−3" would be shown as "3−" unless it were isolated.
 * @param {string} text
 */
const keepSigns = (text) =>
  document.dir === "rtl" ? text.replace(/[+−][\d/]+/g, "\u2066$&\u2069") : text;

/**
 * @param {string} label
 * @param {() => void} press
 */
export function button(label, press, className = "primary") {
  const element = el("button", className, label);
  element.type = "button";
  element.onclick = press;
  return element;
}

/**
 * A playing card, which is face down if it has no face.
 * @param {string} face
 */
export function cardFace(face, className = "") {
  const inner = face ? said("span", "face", face) : el("span", "unseen", word("face_down"));
  return el("span", `card ${face ? sizeFor([face]) : "back"} ${className}`, inner);
}

/**
 * Words all have one size while they fit, since a larger one would stand out as the better choice.
 * @param {string[]} faces that are seen side by side
 */
export function sizeFor(faces) {
  if (faces.every((face) => /^[−-]?\d{1,4}$/.test(face))) return "number";
  return faces.some((face) => face.length > 12) ? "long" : "";
}

/** @param {Card} card */
export function labelledCard([label, face, note, isPrivate]) {
  const isPeek = isPrivate && Boolean(face);
  return el(
    "div",
    "thing",
    said("span", "label", label),
    cardFace(face, isPeek ? "private" : ""),
    said("span", "label", note),
    isPeek && said("span", "label", word("only_you")),
  );
}

/** @param {number} count */
export function chips(count) {
  const drawn = Math.min(Math.abs(count) || 0, MOST_CHIPS_DRAWN);
  return Array.from({ length: drawn }, () => el("i", "chip"));
}

/** @param {Pile} pile */
export function pile({ label, count }) {
  const heap = el("span", "heap");
  for (const all = chips(Number(count)); all.length; ) {
    heap.append(el("span", "stack", ...all.splice(0, 6)));
  }
  return el("div", "thing", said("span", "label", label), heap, said("b", "count", count));
}

/**
 * A part of a screen that is drawn again only when its data change, so that the focus, a pick or
 * an animation outlives news of something else.
 * @template Data
 * @param {HTMLElement} node
 * @param {(data: Data) => Child[]} draw
 */
export function region(node, draw) {
  let drawn = "";
  /** @param {Data} data */
  const show = (data) => {
    if (drawn === JSON.stringify(data)) return;
    drawn = JSON.stringify(data);
    node.replaceChildren(...el("div", "", ...draw(data)).childNodes);
  };
  return { node, show };
}

/** What the phone remembers through a reload, if its browser lets it. */
export const memory = {
  /** @type {Record<string, string>} */
  own: {},
  /** @param {string} key */
  get(key) {
    try {
      return this.own[key] ?? localStorage.getItem(key) ?? "";
    } catch {
      return "";
    }
  },
  /**
   * @param {string} key
   * @param {string} value
   */
  set(key, value) {
    this.own[key] = value;
    try {
      localStorage.setItem(key, value);
    } catch {
      // Storage is switched off, so it lasts as long as the page.
    }
  },
};
