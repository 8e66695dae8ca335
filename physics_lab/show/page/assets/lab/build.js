// The tab in which a stack is built.

import { bar, button, chooser, fill, h } from "../dom.js";
import { openAnswers } from "./answers.js";
import { openBench } from "./bench.js";
import { openBlockForm } from "./block-form.js";
import { middleOf, volumeOf } from "./blocks.js";
import { bodyOf } from "./contact.js";
import { EMPTY, SHAPES, add, copy, follow, letFall, newBlock, remove, unitOf } from "./edits.js";
import { openErrands } from "./errands.js";
import { complaintOf } from "./fields.js";
import { opener } from "./files.js";
import { TOOLS, changeByKey, followDrags } from "./hand.js";
import { History, keptSettings } from "./kept.js";
import { openMessage } from "./message.js";
import { ask, onRefusal } from "./server.js";
import { learnHulls } from "./sketch.js";
import { openStackForm } from "./stack-form.js";

const KEYS =
  "In the picture: n and p choose a block, the arrows move it, Page Up and Page Down lift it, " +
  "r and R turn it, f lets it fall, c copies it and Delete removes it. Shift with an arrow turns " +
  "the view, and Space plays the replay.";

export function open(element) {
  const closing = new AbortController();
  const { signal } = closing;
  const history = new History("build");
  const stack = history.now ?? EMPTY;
  const defaults = {
    tool: "move",
    step: unitOf(stack) / 20,
    drop: true,
    viewpoint: {},
    described: {},
  };
  const settings = keptSettings("build settings", defaults, signal);
  const state = {
    stack,
    chosen: settings.chosen ?? null,
    rule: settings.rule,
    seen: null,
    fresh: false,
  };
  const message = openMessage();
  const massOf = (index) => {
    const { blocks, density = 1 } = state.stack;
    return blocks[index].mass ?? density * volumeOf(blocks[index]);
  };
  const editor = { state, choose, preview, commit, change, massOf, ...message };
  let remarks = []; // On the stack as it was opened.

  const screen = h("div", {
    class: "screen",
    tabindex: 0,
    role: "application",
    "aria-label": "The stack",
    "aria-describedby": "keys",
  });
  const onChosen = {
    f: letChosenFall,
    c: copyChosen,
    Delete: removeChosen,
    Backspace: removeChosen,
  };
  const blockButtons = [
    button("Let fall", letChosenFall),
    button("Copy", copyChosen),
    button("Delete", removeChosen),
  ];
  const [undo, redo] = [button("Undo", () => travel(-1)), button("Redo", () => travel(1))];
  const step = h("input", {
    type: "number",
    min: 0,
    step: "any",
    value: settings.step,
    change: setStep,
  });
  const drop = h("input", {
    type: "checkbox",
    checked: settings.drop,
    change: () => (settings.drop = drop.checked),
  });
  const forms = [openBlockForm(editor), openStackForm(editor)];
  const answers = openAnswers(
    state,
    { changed: answered, replay: (run) => bench.replay(run) },
    signal,
  );
  const errands = openErrands(editor, answers, settings.described, signal);
  const files = opener(["stack", "jenga"], load, message, signal);
  const bench = openBench(screen, state, settings.viewpoint, signal);
  const dragging = followDrags(screen, bench, settings, editor);
  screen.pixelOf = (index) => bench.pixelOf(middleOf(state.stack.blocks[index])); // For scripts.

  const tools = Object.keys(TOOLS).map((tool) => [tool, tool]);
  element.classList.add("workshop");
  fill(
    element,
    h(
      "section",
      { class: "stage", "aria-label": "Editor" },
      answers.strip,
      h("div", { class: "card theatre" }, screen, bench.transport.element),
      message.element,
    ),
    answers.figures,
    h(
      "div",
      { class: "toolbar" },
      bar(
        "File",
        button("New", () => start(EMPTY)),
        files.controls,
        errands.saving,
        undo,
        redo,
      ),
    ),
    h(
      "section",
      { class: "card panel", "aria-label": "Tools" },
      bar(
        "Add",
        h("span", { class: "quiet small" }, "Add"),
        Object.keys(SHAPES).map((shape) => button(shape, () => addNew(shape))),
      ),
      h(
        "div",
        { class: "bar-of-controls small" },
        chooser("What dragging does", tools, settings.tool, (tool) => (settings.tool = tool)),
        h("label", { class: "step" }, "Snap to ", step),
        h("label", {}, drop, " Drop onto what is below"),
      ),
      bar("Advice", errands.advice),
      bar("Block", forms[0].menu, blockButtons),
      forms.map(({ elements }) => elements),
      bar("Scenario", errands.asText),
      h("p", { id: "keys", class: "quiet small" }, KEYS),
    ),
    h("section", { class: "card answer findings" }, h("h2", {}, "Findings"), answers.findings),
  );

  function answered() {
    settings.rule = state.rule;
    message.stand(...answers.lines(), ...remarks.map((text) => [text, "quiet"]));
    bench.paint();
  }

  function setStep() {
    const complaint = complaintOf(step, "Snap to");
    if (complaint) message.refuse(`${complaint} It stays as it was.`);
    step.value = settings.step = complaint ? settings.step : +step.value;
  }

  function choose(index) {
    settings.chosen = state.chosen = state.stack.blocks[index] ? index : null;
    for (const each of blockButtons) each.disabled = state.chosen === null;
    for (const form of forms) form.show();
    bench.paint();
  }

  function preview(stack, released = false) {
    if (JSON.stringify(stack) !== JSON.stringify(state.stack)) {
      [remarks, state.removable] = [[], null];
      errands.cancel();
      message.tell();
    }
    state.stack = stack;
    answers.update(released);
    bench.draw();
    choose(state.chosen);
    [undo.disabled, redo.disabled] = [!history.can(-1), !history.can(1)];
    learnHulls(stack).then(
      (any) => any && !signal.aborted && bench.draw(),
      onRefusal(message.refuse),
    );
  }

  function commit(stack) {
    history.push(stack);
    preview(stack, true);
    bench.keepInSight();
  }

  /** Apply `alter(stack, index)` to a copy of the stack. It may return a sentence for the user. */
  function change(alter) {
    const stack = structuredClone(state.stack);
    const sentence = alter(stack, state.chosen);
    commit(stack);
    message.tell(sentence);
  }

  function travel(by) {
    history.go(by);
    const [before, stack] = [state.stack, history.now ?? EMPTY];
    const isAnother = stack.name !== before.name && stack.blocks.length !== before.blocks.length;
    state.chosen = isAnother ? null : follow(before, state.chosen, stack);
    preview(stack, true);
    if (isAnother) refit();
    else bench.frame();
  }

  function addNew(shape) {
    change((stack, index) => {
      const under = stack.blocks[index] ?? stack.blocks.at(-1);
      const middle = (stack.deck ?? stack.container ?? [0, 0]).map((side) => side / 2);
      [state.chosen] = add(stack, [newBlock(stack, shape)], under ? middleOf(under) : middle);
    });
  }

  function letChosenFall() {
    change((stack, index) => letFall(stack, bodyOf(stack, index)));
  }

  function copyChosen() {
    change((stack, index) => void (state.chosen = copy(stack, index)));
  }

  function removeChosen() {
    change((stack, index) => {
      remove(stack, index);
      state.chosen = null;
    });
    screen.focus({ preventScroll: true });
  }

  function refit() {
    step.value = settings.step = unitOf(state.stack) / 20;
    bench.fit();
  }

  function start(stack, sentences = []) {
    files.cancel();
    state.chosen = null;
    if (JSON.stringify(stack) !== JSON.stringify(state.stack)) state.seen = null;
    commit(stack);
    refit();
    errands.opened(stack);
    remarks = [stack.description, ...sentences];
    message.tell();
    answered();
  }

  async function load(keys, sentences, wanted) {
    const loaded = await ask("editable", { case: keys }, wanted);
    await learnHulls(loaded.case);
    if (!wanted.aborted) start(loaded.case, [...sentences, ...loaded.notes]);
  }

  function key(event) {
    const typing = event.target.matches("input:not([type=checkbox], [type=range]), select");
    if (dragging() || typing || event.altKey) return false;
    if (event.ctrlKey || event.metaKey) {
      const by = { z: event.shiftKey ? 1 : -1, y: 1 }[event.key.toLowerCase()];
      if (by) travel(by);
      return Boolean(by);
    }
    const onReplay = bench.transport.element.contains(event.target);
    if (onReplay || (event.target === screen && event.key === " "))
      return bench.transport.key(event);
    if (event.target !== screen) return false;
    const [{ length }, { chosen }] = [state.stack.blocks, state];
    const alter = changeByKey(event, bench.depthAxis(), settings, unitOf(state.stack));
    const action = {
      n: () => choose(((chosen ?? -1) + 1) % length),
      p: () => choose(((chosen ?? 0) + length - 1) % length),
      Escape: () => choose(null),
      ...(chosen !== null && onChosen),
      ...(chosen !== null && alter && { [event.key]: () => change(alter) }),
    }[event.key];
    if (action) bench.transport.seek(0);
    action?.();
    return Boolean(action) || bench.key(event);
  }

  preview(state.stack, true);
  files.first(!history.now);
  return { key, redraw: bench.paint, close: () => closing.abort() };
}
