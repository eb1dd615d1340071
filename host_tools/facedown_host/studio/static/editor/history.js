// Undo and redo, over whole states that are never changed once they are recorded.

const SAME_EDIT_MS = 2000;

/** @template {{field?: string}} State */
export class History {
  /** @type {State[]} */
  #past = [];
  /** @type {State[]} */
  #future = [];
  #field = "";
  #at = 0;

  /** @param {State} first */
  constructor(first) {
    this.now = first;
  }

  get canUndo() {
    return this.#past.length > 0;
  }

  get canRedo() {
    return this.#future.length > 0;
  }

  /** A run of keys in one field is one step. @param {State} state */
  record(state) {
    const field = state.field ?? "";
    const goesOn = field && field === this.#field && Date.now() - this.#at < SAME_EDIT_MS;
    if (!goesOn) this.#past.push(this.now);
    [this.now, this.#future, this.#field, this.#at] = [state, [], field, Date.now()];
  }

  undo() {
    this.#move(this.#past, this.#future);
  }

  redo() {
    this.#move(this.#future, this.#past);
  }

  /**
   * @param {State[]} from
   * @param {State[]} to
   */
  #move(from, to) {
    const state = from.pop();
    if (!state) return;
    to.push(this.now);
    [this.now, this.#field] = [state, ""];
  }
}
