// A phone's line to the studio: plain requests, which every browser and network carries.
//
// The phone always has one request open for "a page other than the one that I have". So after a
// sleep, a lost connection or a restart of the studio, asking again is all there is to do.

import { memory } from "./parts.js";

/** @import { Page, Prospect } from "./shapes.js" */
/** @typedef {{play: string, decision?: string, choice?: string}} Tap */

const HELD_MS = 20_000; // as long as the studio holds a request
const ANSWER_MS = 5000;
const RETRY_MS = 1000;
const DOOR_MS = 6000;

/**
 * For about so long, so that phones which lost the studio together do not all return together.
 * @param {AbortSignal} [signal] cuts it short
 */
const pause = (ms = RETRY_MS, signal = undefined) =>
  new Promise((wake) => {
    setTimeout(wake, ms * (0.5 + Math.random()));
    signal?.addEventListener("abort", wake);
  });

export class Link {
  #tag = "";
  #asking = new AbortController();
  /** @type {(Tap & {path: string}) | undefined} a tap that the studio has not yet answered for */
  waiting;
  /** The last form that the studio accepted. */
  submitted = "";
  /** Why the studio refused the last tap, if it did. */
  refusal = "";

  /**
   * @param {string} api
   * @param {(page?: Page) => void} onChange
   * @param {(isStale: boolean) => void} onStale
   */
  constructor(api, onChange, onStale) {
    this.api = api;
    this.onChange = onChange;
    this.onStale = onStale;
  }

  async watch() {
    document.addEventListener("visibilitychange", () => document.hidden || this.refresh());
    for (const change of ["online", "offline"]) addEventListener(change, () => this.refresh());
    const unsent = JSON.parse(memory.get(`tap ${this.api}`) || "null");
    if (unsent) this.deliver(unsent.path, unsent);
    for (;;) {
      this.#asking = new AbortController();
      const asking = this.#asking;
      try {
        const patience = this.#tag ? HELD_MS + ANSWER_MS : ANSWER_MS;
        const askedAt = performance.now();
        const answer = await this.#ask(`page?has=${this.#tag}`, {}, patience, asking);
        if (!answer.ok) throw new Error(answer.text);
        this.onStale(false);
        if (!answer.text) {
          // Sent away early, for another tab's sake. Asking again at once would send that one away.
          if (performance.now() - askedAt < HELD_MS / 2) await pause();
          continue;
        }
        this.#tag = answer.tag;
        const page = JSON.parse(answer.text);
        this.onChange(page);
        // A stranger's request is not held open, so they look again from time to time.
        if (page.door) await pause(DOOR_MS, asking.signal);
      } catch {
        this.#tag = ""; // so that the next answer comes at once
        if (asking.signal.reason === "refresh") continue;
        this.onStale(true);
        await pause();
      }
    }
  }

  /** A request that was open during a sleep may be dead, and would never say so. */
  refresh() {
    this.#tag = "";
    this.#asking.abort("refresh");
  }

  /**
   * Sends a tap until it is answered, even across a reload. The studio ignores a repeat.
   * @param {string} path
   * @param {Tap} tap
   */
  async deliver(path, tap) {
    const own = { ...tap, path };
    const tag = this.#tag;
    [this.waiting, this.refusal] = [own, ""];
    memory.set(`tap ${this.api}`, JSON.stringify(own));
    this.onChange();
    for (;;) {
      const answer = await this.#post(path, tap).catch(() => undefined);
      if (this.waiting !== own) return;
      if (answer && answer.status !== 429 && answer.status < 500) {
        this.refusal = answer.ok ? "" : answer.text;
        break;
      }
      this.onStale(true);
      await pause();
    }
    memory.set(`tap ${this.api}`, "");
    // The new page is normally here already. If it is not, the open request may be dead.
    if (this.#tag === tag) await pause();
    if (this.#tag === tag) this.refresh();
    if (this.waiting === own) this.waiting = undefined;
    this.onChange();
  }

  /**
   * @param {Tap} tap one that is only being thought of
   * @returns {Promise<Prospect[]>}
   */
  async prospects(tap) {
    const answer = await this.#post("prospects", tap).catch(() => undefined);
    return answer?.ok ? JSON.parse(answer.text) : [];
  }

  /**
   * Sends a form once. It rejects with an Error whose message is for the student.
   * @param {string} path
   * @param {object} body
   */
  async submit(path, body) {
    const answer = await this.#post(path, body).catch(() => {
      throw new Error("The studio does not answer. Check your Wi-Fi, and try again.");
    });
    if (!answer.ok) throw new Error(answer.text);
    [this.submitted, this.refusal] = [path, ""];
    this.refresh();
  }

  /**
   * @param {string} path
   * @param {object} body
   */
  #post(path, body) {
    return this.#ask(path, { method: "POST", body: JSON.stringify(body) }, ANSWER_MS);
  }

  /**
   * @param {string} path
   * @param {RequestInit} options
   * @param {number} patience
   */
  async #ask(path, options, patience, asking = new AbortController()) {
    const timer = setTimeout(() => asking.abort(), patience);
    try {
      const { signal } = asking;
      const answer = await fetch(`${this.api}/${path}`, { ...options, signal, cache: "no-store" });
      const { ok, status, headers } = answer;
      return { ok, status, tag: headers.get("x-page") ?? "", text: await answer.text() };
    } finally {
      clearTimeout(timer);
    }
  }
}
