// Work that outlives a reload, and its undo.

import { recall, remember } from "../memory.js";

const MOST_STEPS = 200;
const MOST_KEPT = 500_000; // Characters of earlier and later steps. A browser stores a few million.

/** Remember something, and warn if the browser will not. */
export function keep(key, value) {
  document.getElementById("unkept").hidden = remember(key, value);
}

/** Return an object of settings that is kept as it is when the page or `signal` ends. */
export function keptSettings(key, defaults, signal) {
  const settings = { ...defaults, ...recall(key) };
  const save = () => remember(key, settings);
  addEventListener("pagehide", save, { signal });
  signal.addEventListener("abort", save);
  return settings;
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
