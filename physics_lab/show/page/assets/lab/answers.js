// Asking about the stack as it changes, and showing only what was said of the present one.

import { fill, h } from "../dom.js";
import { openTheatre } from "../player.js";
import { verdicts } from "../verdicts.js";
import { view } from "../views/boxes.js";
import { ask, onRefusal } from "./server.js";

const SETTLING = 250; // Milliseconds without a change before the engine is asked.

/** Keeps `state.seen` and `state.fresh`, and calls `changed` when they do. */
export function openAnswers(state, changed) {
  const strip = h("div", { class: "strip", role: "group", "aria-label": "Verdicts at a glance" });
  const trouble = h("p", { class: "notice fail", role: "alert", hidden: true });
  const spoken = h("p", { class: "unseen", role: "status" });
  const theatre = h("section", { class: "card theatre", "aria-label": "Replay" });
  const cards = h("div");
  let asked = ""; // The present stack, as JSON.
  let asking = false;
  let engine = { waiting: "" }; // Or, once it has answered, {answer} or {error}.
  let [player, running, timer] = [null, null, null];

  /** One request is out at a time, so a quick hand never builds up a queue. */
  async function askRules() {
    if (asking) return;
    asking = true;
    for (let sent = null; sent !== asked && state.stack.blocks.length;) {
      sent = asked;
      let error = "";
      const seen = await ask("rules", { case: state.stack }).catch(
        onRefusal((why) => (error = why)),
      );
      state.fresh = sent === asked;
      state.seen = (state.stack.blocks.length && seen) || null;
      if (state.fresh) state.error = error || (seen.status === "error" ? seen.message : "");
      show();
    }
    asking = false;
  }

  async function askEngine() {
    const { signal } = (running = new AbortController());
    let error = "";
    const answer = await ask("engine", { case: state.stack }, signal).catch(
      onRefusal((why) => (error = why)),
    );
    if (signal.aborted) return;
    engine = answer ? { answer } : { error };
    if (answer) {
      player = openTheatre(
        theatre,
        view,
        { ...answer, rule: state.rule ?? answer.drawings[0].drawing.exact },
        "The engine's replay",
      );
      if (!matchMedia("(prefers-reduced-motion: reduce)").matches) player.start();
    }
    show();
  }

  /** Call this after any change. The engine waits until the block is `released`. */
  function update(released) {
    const [now, empty] = [JSON.stringify(state.stack), !state.stack.blocks.length];
    if (now !== asked) {
      asked = now;
      Object.assign(state, { fresh: empty, error: "", seen: empty ? null : state.seen });
      stopEngine();
      askRules();
    }
    if (!running && !timer)
      engine = { waiting: empty ? "no blocks" : released ? "running…" : "on release" };
    if (released && !empty && !running) timer ??= setTimeout(askEngine, SETTLING);
    show();
  }

  function stopEngine() {
    clearTimeout(timer);
    running?.abort();
    player?.close();
    [player, running, timer] = [null, null, null];
  }

  function chip({ who, verdict, evidence, comparison, agrees }) {
    const click = () => {
      state.rule = who;
      show();
      strip.querySelector("[aria-pressed=true]").focus();
    };
    const exact = state.seen.drawings[0].drawing.exact;
    const pressed = `${who === (state.rule ?? exact)}`;
    return h(
      "button",
      { type: "button", class: `rule ${agrees ? "" : "wrong"}`, "aria-pressed": pressed, click },
      h("span", {}, who, !state.fresh && " (before)"),
      h("b", {}, !agrees && "✗ ", verdict),
      h("small", {}, verdict !== comparison && evidence.split(", ")[0]),
    );
  }

  function show() {
    const { answer, waiting, error } = engine;
    const judged = answer ?? state.seen;
    const exact = state.seen?.drawings[0].drawing.exact;
    const rules = (state.seen ? judged.rules : []).toSorted(
      (a, b) => (b.who === exact) - (a.who === exact),
    );
    const engines = answer?.simulations ?? [{ who: "engine", verdict: waiting ?? "no answer" }];
    const focused = [...strip.children].indexOf(document.activeElement);
    strip.setAttribute("aria-busy", !state.fresh);
    fill(
      strip,
      engines.map(({ who, verdict }) =>
        h("div", { class: "engine" }, h("span", {}, who), h("b", {}, verdict)),
      ),
      rules.map(chip),
    );
    strip.children[focused]?.focus();
    trouble.textContent = state.error || error || "";
    trouble.hidden = !trouble.textContent;
    spoken.textContent = answer
      ? [...engines, ...rules].map((each) => `${each.who}: ${each.verdict}.`).join(" ")
      : "";
    if (!answer) fill(theatre, h("p", { class: "screen waiting" }, placeholder()));
    fill(cards, judged && (answer || state.fresh) && verdicts(judged.status, judged));
    changed();
  }

  function placeholder() {
    if (!state.stack.blocks.length) return "Add a block, open an example, or drop a file here.";
    if (engine.waiting === "on release") return "The engine runs when you let go.";
    return engine.waiting ? "The engine is running…" : "There is no replay of this stack.";
  }

  return {
    strip,
    trouble,
    spoken,
    theatre,
    cards,
    update,
    player: () => player,
    close: stopEngine,
  };
}
