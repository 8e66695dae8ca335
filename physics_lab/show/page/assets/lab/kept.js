// Work that outlives a reload, and its undo.

const MOST_STEPS = 200;
const MOST_KEPT = 500_000; // Characters of earlier and later steps. A browser stores a few million.

// A window's own copy comes first, so that two windows do not take each other's work.
const stores = () => [sessionStorage, localStorage];

export function recall(key) {
  try {
    return JSON.parse(
      stores()
        .map((store) => store.getItem(key))
        .find(Boolean) ?? null,
    );
  } catch {
    return null;
  }
}

export function keep(key, value) {
  const warning = document.getElementById("unkept");
  try {
    for (const store of stores()) store.setItem(key, JSON.stringify(value));
    warning.hidden = true;
  } catch {
    warning.hidden = false;
  }
}

/** A value that JSON can hold, kept under `key` with those before and after it. */
export class History {
  constructor(key) {
    const { steps = [], at = -1 } = recall(key) ?? {};
    Object.assign(this, { key, steps, at });
  }

  /** A copy of the present value, or null if there has been none. */
  get now() {
    return JSON.parse(this.steps[this.at] ?? null);
  }

  can(step) {
    return this.steps[this.at + step] !== undefined;
  }

  /** Undo with -1, and redo with 1. */
  go(step) {
    if (this.can(step)) this.at += step;
    this.#keep();
  }

  push(value) {
    const text = JSON.stringify(value);
    if (text === this.steps[this.at]) return;
    this.steps = [...this.steps.slice(0, this.at + 1), text].slice(-MOST_STEPS);
    this.at = this.steps.length - 1;
    this.#keep();
  }

  #keep() {
    const reach = Math.floor(MOST_KEPT / 2 / (this.steps[this.at]?.length ?? 1));
    const first = Math.max(0, this.at - reach);
    keep(this.key, { steps: this.steps.slice(first, this.at + reach + 1), at: this.at - first });
  }
}
