// Asking about the stack as it changes, and showing only what was said of the present one.

import { figure, fill, h } from "../dom.js";
import { listOf } from "../verdicts.js";
import { ask, onRefusal } from "./server.js";

const SETTLING = 250; // Milliseconds without a change before the engine is asked.
const OVERDUE = 250; // Milliseconds after which a question about an older stack is given up.
const HEAVY = 120; // Milliseconds for an answer with its evidence, past which a drag lags.
const SLOW = 1000; // Milliseconds after which the page says how long it has waited.

/** Return the keys that the rules and the engine are asked about. */
export const physical = ({ name, description, expect, ...keys }) => keys;

/**
 * Keeps `state.seen`, which is what the rules said, and whether that is `fresh`. `changed` is called
 * when they do, and `replay` with the engine's drawing, or with null when that no longer holds.
 */
export function openAnswers(state, { changed, replay }, signal) {
  const strip = h("div", { class: "strip", role: "group", "aria-label": "Verdicts" });
  const [figures, findings] = [h("dl", { class: "figures" }), h("div")];
  let [asked, released, changedAt] = ["", true, 0]; // The present stack, as JSON.
  let out = null; // The question to the rules that has no answer yet.
  let [isHeavy, glance] = [false, null];
  let [trouble, engine, study, shownEngine] = ["", null, null, 0];
  let [slow, timer] = [null, null]; // The questions to the engine and in depth, and their start.

  /**
   * One question is out at a time, so a quick hand never builds up a queue. Where the evidence is
   * slow to find, the bare verdicts come first, and the rest once the hand is still.
   */
  async function askRules() {
    if (out || state.fresh || signal.aborted) return;
    const task = isHeavy && glance?.about !== asked ? "glance" : "rules";
    if (isHeavy && task === "rules" && performance.now() < changedAt + SETTLING) return;
    const own = (out = { about: asked, at: performance.now(), control: new AbortController() });
    const { noise, ...keys } = physical(state.stack);
    let refusal = "";
    const seen = await ask(task, { case: keys }, own.control.signal).catch(
      onRefusal((why) => void (refusal = why), "No verdict"),
    );
    out = null;
    if (task === "glance") {
      if (seen || refusal) glance = { about: own.about, rules: seen?.rules };
      return goOn();
    }
    if (seen?.drawings) isHeavy = performance.now() - own.at > HEAVY;
    if (own.about === asked && (seen || refusal)) {
      trouble = refusal || (seen.status === "error" ? `No verdict: ${seen.message}` : "");
      Object.assign(state, {
        fresh: true,
        seen: trouble ? null : seen,
        overlapping: seen?.overlapping,
      });
      glance = null;
    } else if (seen?.drawings && seen.status !== "error" && state.seen) state.seen = seen;
    goOn();
  }

  const isCurrent = () => state.fresh || Boolean(glance?.about === asked && glance.rules);

  function goOn() {
    if (signal.aborted) return;
    if (out && out.about !== asked && released && performance.now() - out.at >= OVERDUE)
      out.control.abort();
    askRules();
    if (state.fresh && state.seen && released && !slow)
      timer ??= setTimeout(askSlowly, changedAt + SETTLING - performance.now());
    show();
  }

  function askSlowly() {
    const own = (slow = new AbortController()).signal;
    const question = async (task, keys, lead, take) => {
      let error = "";
      const answer = await ask(task, { case: keys }, own).catch(
        onRefusal((why) => void (error = why), lead),
      );
      if (own.aborted) return;
      take(answer ?? { error });
      show();
    };
    question("study", state.stack, "No figures", (answer) => (study = answer));
    question("engine", physical(state.stack), "No simulation", (answer) => {
      engine = answer.status === "error" ? { error: `No simulation: ${answer.message}` } : answer;
      showEngine(0);
    });
  }

  function showEngine(n) {
    shownEngine = n;
    replay(engine.drawings?.find((each) => each.engine === engine.simulations[n]?.who) ?? null);
  }

  /** Call this after any change. The engine waits until the block is `letGo`. */
  function update(letGo) {
    const [now, empty] = [
      JSON.stringify([physical(state.stack), state.stack.expect]),
      !state.stack.blocks.length,
    ];
    released = letGo;
    if (now !== asked) {
      [asked, changedAt, trouble] = [now, performance.now(), ""];
      Object.assign(state, { fresh: empty, seen: empty ? null : state.seen, overlapping: null });
      if (empty || !state.seen) glance = null;
      stopSlow();
      replay(null);
    }
    goOn();
  }

  function stopSlow() {
    clearTimeout(timer);
    slow?.abort();
    [slow, timer, engine, study] = [null, null, null, null];
  }

  function chip(kind, pressed, press, name, verdict, detail) {
    const click = () => {
      press();
      show();
    };
    return h(
      press ? "button" : "div",
      { class: kind, ...(press && { type: "button", "aria-pressed": `${pressed}`, click }) },
      h("span", {}, name),
      h("b", {}, verdict),
      h("small", {}, detail),
    );
  }

  const ruleChip =
    (exact) =>
    ({ who, verdict, evidence, comparison, agrees }) =>
      chip(
        `rule ${agrees ? "" : "wrong"}`,
        who === (state.rule ?? exact),
        () => (state.rule = who),
        isCurrent() ? who : `${who} (before)`,
        agrees ? verdict : `✗ ${verdict}`,
        verdict !== comparison && evidence.split(", ")[0],
      );

  function engineChips() {
    const seen = engine?.simulations;
    const press = (n) => seen.length > 1 && (() => showEngine(n));
    if (seen)
      return seen.map(({ who, verdict }, n) =>
        chip("engine", n === shownEngine, press(n), who, verdict),
      );
    const idle = state.stack.blocks.length ? (trouble || engine) && "no answer" : "no blocks";
    return chip("engine", false, null, "engine", idle || (released ? "running…" : "on release"));
  }

  const judged = () => (engine?.rules ? engine : state.seen);
  const isWorking = () => !state.fresh || Boolean(state.seen && released && !engine);

  function show() {
    const exact = state.seen?.drawings[0].drawing.exact;
    const rules = (glance?.rules ?? judged()?.rules ?? []).toSorted(
      (a, b) => (b.who === exact) - (a.who === exact),
    );
    const focused = [...strip.children].indexOf(document.activeElement);
    strip.setAttribute("aria-busy", !isCurrent());
    const waiting =
      !state.fresh && !rules.length && chip("waiting", false, null, "rules", "working…");
    fill(strip, engineChips(), rules.map(ruleChip(exact)), waiting);
    strip.children[focused]?.focus({ preventScroll: true });

    const unknown = [state.seen && !study ? "…" : "–"];
    const shown = (name, [value, detail] = unknown) => figure(name, value, detail && ` ${detail}`);
    fill(
      figures,
      shown("Critical angle", study?.critical),
      shown("Friction needed", study?.friction),
    );
    const { notes = [], cause = "" } = (state.fresh && judged()) || {};
    const faults = rules.filter(({ why }) => state.fresh && why);
    fill(
      findings,
      listOf([
        ...notes.filter((note) => !cause.includes(note)),
        ...faults.map(({ who, why }) => `${who} is wrong. ${why}`),
        ...[study?.unmet, study?.error].filter(Boolean),
      ]),
    );
    changed();
  }

  /** Return what is to be said beside the picture, as [text, tone]. */
  function lines() {
    const waited = performance.now() - changedAt;
    const who = state.fresh ? "The engine is" : "The rules are";
    return [
      [
        isWorking() &&
          released &&
          waited > SLOW &&
          `${who} working: ${Math.floor(waited / 1000)} s.`,
        "working",
      ],
      [trouble || engine?.error, "refusal"],
      [state.fresh && judged()?.cause, ""],
      [!state.stack.blocks.length && "Add a block, open an example, or drop a file on the page."],
    ];
  }

  const ticking = setInterval(
    () => isWorking() && (out?.about === asked || state.fresh ? changed() : goOn()),
    OVERDUE,
  );
  signal.addEventListener("abort", () => {
    clearInterval(ticking);
    out?.control.abort();
    stopSlow();
  });
  return { strip, figures, findings, update, lines, unmet: () => study?.unmet };
}
