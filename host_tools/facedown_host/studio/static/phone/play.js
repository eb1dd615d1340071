// One play. The rules and each result are read at the player's own pace, so which of them is on
// the screen is the phone's affair, and the studio is not told.

import { chooser } from "./choose.js";
import { button, el, memory, region, said, word } from "./parts.js";
import { drawResult, drawRounds, drawRules, drawScores, drawTable, moveChips } from "./table.js";

/** @import { Link } from "./link.js" */
/** @import { Option, Page, Play, Result } from "./shapes.js" */

// The second tap of a double tap must not press the button that took the first one's place.
const GUARD_MS = 400;

export class PlayScreen {
  head = region(el("header", "top"), (/** @type {string[]} */ [title, caption]) => [
    el("div", "", said("h1", "", title), said("p", "label", caption)),
    !this.reading && button(word("rules"), () => this.read(true), "quiet"),
  ]);
  scores = region(el("div", "scores"), drawScores);
  note = region(el("div"), (/** @type {string} */ note) => [note && said("p", "notice", note)]);
  // It is in the footer, which is in view however far the page is scrolled.
  turn = region(el("div"), (/** @type {string[]} */ [turn, mood, refusal]) => [
    refusal && Object.assign(said("p", "failed", refusal), { role: "alert" }),
    said("p", `turn ${mood}`, turn),
    mood === "waiting" && said("p", "label patience", word("patience")),
  ]);
  table = region(el("div", "table"), drawTable);
  rounds = region(el("div", "past"), drawRounds);
  stage = el("div", "stage");
  action = el("button", "primary");
  node = el(
    "form",
    "play",
    this.head.node,
    el("div", "public", this.scores.node, this.note.node, this.table.node),
    this.stage,
    this.rounds.node,
    el("footer", "", this.turn.node, this.action),
  );

  /** What the stage holds. While that stays the same it is left alone. */
  staged = "";
  stagedAt = 0;
  /** @type {Option | undefined} */
  pick;
  pickedAt = "";
  /** @type {(() => void) | undefined} */
  press;

  /**
   * @param {Link} link
   * @param {Page} page
   * @param {Play} play
   * @param {(text: string) => void} speak
   */
  constructor(link, page, play, speak) {
    this.link = link;
    this.page = page;
    this.play = play;
    this.speak = speak;
    const isKnown = memory.get("rules") === this.rulesToday;
    this.reading = !isKnown && !play.ending.length && !location.search.includes("preview");
    this.hasBegun = !this.reading;
    this.node.onsubmit = (event) => {
      event.preventDefault();
      if (performance.now() - this.stagedAt > GUARD_MS) this.press?.();
    };
  }

  /** A student is shown the same rules unasked only once in a day. */
  get rulesToday() {
    return JSON.stringify([this.page.who?.pseudonym, new Date().toDateString(), this.play.rules]);
  }

  /** @param {boolean} reading */
  read(reading) {
    this.reading = reading;
    this.hasBegun ||= !reading;
    memory.set("rules", this.rulesToday);
    this.show();
  }

  show(page = this.page, play = this.play) {
    [this.page, this.play] = [page, play];
    const [id, last] = memory.get("seen").split(" ");
    const result = play.results.find(({ number }) => id !== play.id || number > Number(last));
    const mode = this.reading ? "rules" : result ? "result" : play.ending.length ? "end" : "move";
    this.node.dataset.mode = mode;
    const caption = [!this.reading && (result ?? play).caption, page.who?.pseudonym];
    this.head.show([play.title, caption.filter(Boolean).join(" · "), mode]);
    const sides = play.sides.map((side, place) => ({
      ...side,
      role: result ? "" : side.role, // by now it may be the next round's
      chips: result?.outcomes[place].after ?? side.chips,
    }));
    this.scores.show({ sides, unit: play.unit });
    this.table.show({ sides: play.sides, table: play.table });
    this.rounds.show({ rounds: play.rounds, names: play.sides.map(({ name }) => name) });
    this.note.show(play.note);
    // Someone who is still reading is told only if they are keeping a person waiting.
    const turn = mode === "move" || play.mood === "awaited" ? [play.turn, play.mood] : ["", ""];
    if (page.paused) this.link.refusal = ""; // the pause is the reason, and will be over
    this.turn.show([...turn, this.link.refusal]);

    if (this.reading) this.showRules();
    else if (result) this.showResult(result);
    else if (play.ending.length) this.showEnding();
    else this.showMove();
    if (mode === "move") this.speak(play.turn);
  }

  /**
   * @param {string} name
   * @param {() => Node[]} draw
   * @returns {boolean} whether it is new
   */
  put(name, draw) {
    if (name === this.staged) return false;
    [this.staged, this.stagedAt] = [name, performance.now()];
    this.stage.replaceChildren(...draw());
    this.stage.tabIndex = -1;
    // In the editor's preview, the focus belongs to the cell that is being typed in.
    if (document.hasFocus()) this.stage.focus({ preventScroll: true });
    scrollTo(0, 0);
    return true;
  }

  /**
   * @param {string} label
   * @param {(() => void) | undefined} press
   */
  offer(label, press) {
    this.press = press;
    this.action.replaceChildren(said("span", "", label));
    this.action.ariaDisabled = String(!press);
    this.action.hidden = !label;
  }

  showRules() {
    this.put("rules", () => drawRules(this.play));
    this.offer(word(this.hasBegun ? "close" : "start"), () => this.read(false));
  }

  /** @param {Result} result */
  showResult(result) {
    const { id, sides, unit } = this.play;
    if (this.put(`result ${result.number}`, () => [drawResult(result, this.play)])) {
      moveChips(this.node, result);
      const told = result.outcomes.map(({ played, paid, reason, sums }, place) =>
        [sides[place].name, played?.[1], `${paid} ${unit}`, reason, sums].filter(Boolean),
      );
      this.speak(told.map((parts) => parts.join(", ")).join(". "));
    }
    this.offer(word("next"), () => {
      memory.set("seen", `${id} ${result.number}`);
      this.show();
    });
  }

  showEnding() {
    const { id, ending } = this.play;
    this.put("end", () => ending.map((line, at) => said("p", at ? "goal" : "over", line)));
    this.speak(ending.join(". "));
    const isSent = this.link.waiting?.path === "onward" && this.link.waiting.play === id;
    const goOn = () => this.link.deliver("onward", { play: id });
    this.offer(this.page.onward, isSent ? undefined : goOn);
  }

  showMove() {
    const { id, decision } = this.play;
    if (!decision) {
      this.put("wait", () => []);
      return this.offer("", undefined);
    }
    const { id: due, options, kind } = decision;
    const sent = this.link.waiting;
    const isSent = sent?.play === id && sent.decision === due;
    const locked = this.play.locked || (isSent && sent.choice) || "";
    // A pick that is not yet locked outlives a look at the rules.
    if (this.pickedAt !== due) {
      [this.pick, this.pickedAt] = [undefined, due];
    }
    const offerLock = () => {
      const choice = this.pick?.id;
      const prompt = word(kind === "amount" ? "pick_amount" : "pick");
      const lock = () => {
        this.link.deliver("choose", { play: id, decision: due, choice });
      };
      const label = this.pick ? word("lock", { choice: this.pick.label }) : prompt;
      this.offer(label, choice && !this.page.paused ? lock : undefined);
    };
    this.put(`move ${due} ${locked}`, () => {
      /** @param {Option | undefined} option */
      const onPick = (option) => {
        this.pick = option;
        offerLock();
      };
      const node = chooser(decision, locked || (this.pick?.id ?? ""), onPick, (choice) =>
        this.link.prospects({ play: id, decision: due, choice }),
      );
      node.disabled = Boolean(locked);
      return [node];
    });
    const label = options.find((option) => option.id === locked)?.label;
    if (label)
      this.offer(word(this.play.locked ? "locked" : "sending", { choice: label }), undefined);
    else offerLock();
  }
}
