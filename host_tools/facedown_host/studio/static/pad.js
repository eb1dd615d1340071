// One seat at a virtual table: two displays and a keypad, joined to the studio by a WebSocket.

import { makeDisplay } from "./display.js";
import { make } from "./page.js";
import { Piezo } from "./sound.js";

const KEYS = "123456789*0#";
/** @type {Record<string, string>} */
const CAPTIONS = { "*": "back", "#": "lock" };
/** @type {Record<string, string>} */
const KEYBOARD = { Enter: "#", Backspace: "*", p: "hold", P: "hold" };
const HOLD_MS = 500;
const DISMISSED = 4000;
const SILENCE_MS = 4000; // the studio sends something every second
const RETRY_MS = 1000;

/**
 * A pad is "online", "offline" (and trying again), or dismissed for a reason that seats.py names.
 * @typedef {object} Watcher
 * @property {(state: string) => void} onState
 * @property {(isHere: boolean) => void} [onPartner]
 */

export class Pad {
  piezo = new Piezo();
  #displays = [makeDisplay("The shared display"), makeDisplay("Your own display")];
  /** @type {WebSocket | null} */
  #socket = null;
  #timer = 0;

  /**
   * @param {() => string} path where the socket is, asked anew for each attempt
   * @param {Watcher} watcher
   */
  constructor(path, watcher) {
    this.path = path;
    this.watcher = watcher;
    const [shared, own] = this.#displays.map((display, place) =>
      make(
        "figure",
        { className: place ? "own" : "shared" },
        make("figcaption", {}, place ? "Only you see this" : "You both see this"),
        display.node,
      ),
    );
    const keys = make("div", { className: "keys" }, ...[...KEYS].map((key) => this.#key(key)));
    this.node = make("div", { className: "pad", tabIndex: -1 }, shared, own, keys);
  }

  connect() {
    this.disconnect();
    const socket = new WebSocket(new URL(this.path(), location.href).href.replace("http", "ws"));
    this.#socket = socket;
    socket.binaryType = "arraybuffer";
    socket.onmessage = ({ data }) => this.#receive(data);
    socket.onclose = ({ code, reason }) => {
      if (code !== DISMISSED) return this.#retry();
      this.disconnect();
      this.watcher.onState(reason);
    };
    this.#watch();
  }

  disconnect() {
    clearTimeout(this.#timer);
    if (!this.#socket) return;
    this.#socket.onclose = this.#socket.onmessage = null;
    this.#socket.close();
    this.#socket = null;
  }

  /**
   * A key pressed while offline is dropped: by the time it arrived, it could mean something else.
   * @param {string} key
   */
  send(key) {
    this.piezo.allow();
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(key);
  }

  /** @param {KeyboardEvent} event */
  onKeyDown = (event) => {
    const isForAButton = event.key === "Enter" && event.target instanceof HTMLButtonElement;
    const key = KEYBOARD[event.key] ?? (KEYS.includes(event.key) ? event.key : "");
    if (!key || isForAButton || event.repeat || event.metaKey) return;
    if (event.ctrlKey && !event.altKey) return; // both together are AltGr, which types # on some
    event.preventDefault();
    this.send(key);
  };

  /** @param {string | ArrayBuffer} data */
  #receive(data) {
    this.#watch();
    this.watcher.onState("online");
    if (typeof data !== "string") {
      const bytes = new Uint8Array(data);
      return this.#displays[bytes[0]].show(bytes.subarray(1));
    }
    const news = JSON.parse(data);
    if ("tones" in news) this.piezo.play(news.tones);
    if ("partner" in news) this.watcher.onPartner?.(news.partner);
  }

  /** After a phone has slept, its socket can look open and be dead. */
  #watch() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#retry(), SILENCE_MS);
  }

  #retry() {
    this.disconnect();
    this.watcher.onState("offline");
    this.#timer = setTimeout(() => this.connect(), RETRY_MS);
  }

  /** @param {string} key */
  #key(key) {
    const caption = CAPTIONS[key];
    const button = make("button", { className: caption ?? "", value: key }, key);
    if (caption) button.append(make("small", {}, caption));
    let holding = 0;
    const letGo = () => {
      clearTimeout(holding);
      holding = 0;
    };
    // As on the device, * counts when it comes up, since holding it means pause.
    button.onpointerdown = (event) => {
      event.preventDefault();
      if (key !== "*") return this.send(key);
      holding = setTimeout(() => {
        letGo();
        this.send("hold");
      }, HOLD_MS);
    };
    button.onpointerup = () => {
      this.piezo.allow();
      if (holding) this.send(key);
      letGo();
    };
    button.onpointerleave = letGo;
    button.oncontextmenu = (event) => event.preventDefault();
    button.onclick = (event) => {
      if (event.detail === 0) this.send(key); // by keyboard or screen reader, with no pointer
    };
    return button;
  }
}
