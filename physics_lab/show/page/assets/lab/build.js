// The tab in which a stack is built.

import { bar, button, chooser, fill, h } from "../dom.js";
import { openAnswers } from "./answers.js";
import { openBench } from "./bench.js";
import { middleOf } from "./blocks.js";
import { EMPTY, SHAPES, add, copy, remove, unitOf, weighLikeTheRest } from "./edits.js";
import { openFields } from "./fields.js";
import { newlyGiven, opener, save } from "./files.js";
import { changeByKey, followDrags } from "./hand.js";
import { History } from "./kept.js";
import { ask, contents, offered, onRefusal } from "./server.js";
import { learnHulls } from "./sketch.js";

const KINDS = ["stack", "jenga"];
const KEYS =
  "In the picture: n and p choose a block, the arrows move it, Page Up and Page Down lift it, " +
  "r and R turn it, c copies it and Delete removes it. Shift with an arrow turns the view.";

export function open(element) {
  const history = new History("build");
  const state = { stack: history.now ?? EMPTY, chosen: null, seen: null, fresh: false, rule: null };
  const hand = { tool: "move", step: unitOf(state.stack) / 20, drop: true };
  const editor = { state, choose, preview, commit, change };
  let closed = false;

  const notes = h("div", { class: "notice small", role: "status", hidden: true });
  const screen = h("div", {
    class: "screen",
    tabindex: 0,
    role: "application",
    "aria-label": "The stack",
    "aria-describedby": "keys",
  });
  const [undo, redo] = [button("Undo", () => travel(-1)), button("Redo", () => travel(1))];
  const [copying, removing] = [button("Copy", copyChosen), button("Delete", removeChosen)];
  const step = h("input", {
    type: "number",
    min: 0,
    step: "any",
    value: hand.step,
    change: () => (hand.step = Math.max(+step.value, 0)),
  });
  const drop = h("input", {
    type: "checkbox",
    checked: true,
    change: () => (hand.drop = drop.checked),
  });
  const fields = openFields(editor);
  const answers = openAnswers(state, () => closed || bench.paint());

  fill(
    element,
    bar(
      "File",
      button("New", () => start(EMPTY)),
      opener(element, KINDS, load, tell),
      button("Save", () => save(state.stack).catch(onRefusal(tell))),
      undo,
      redo,
    ),
    notes,
    h("div", { class: "glance" }, answers.strip, answers.spoken),
    h(
      "div",
      { class: "workshop" },
      h(
        "section",
        { class: "card theatre", "aria-label": "Editor" },
        screen,
        answers.trouble,
        bar(
          "Add",
          h("span", { class: "quiet small" }, "Add"),
          Object.keys(SHAPES).map((shape) => button(shape, () => addNew(shape))),
        ),
        h(
          "div",
          { class: "bar-of-controls small" },
          chooser(
            "What dragging does",
            ["move", "turn", "resize"].map((tool) => [tool, tool]),
            hand.tool,
            (tool) => (hand.tool = tool),
          ),
          h("label", { class: "step" }, "Snap to ", step),
          h("label", {}, drop, " Drop onto what is below"),
        ),
        bar("Block", fields.menu, copying, removing),
        fields.element,
        h("p", { id: "keys", class: "quiet small" }, KEYS),
      ),
      h("div", { class: "outcome" }, answers.theatre, answers.cards),
    ),
  );
  const bench = openBench(screen, state);
  const dragging = followDrags(screen, bench, hand, editor);
  screen.pixelOf = (index) => bench.pixelOf(middleOf(state.stack.blocks[index])); // For scripts.

  function tell(...sentences) {
    fill(
      notes,
      sentences.map((sentence) => h("p", {}, sentence)),
    );
    notes.hidden = !sentences.length;
  }

  function choose(index) {
    state.chosen = state.stack.blocks[index] ? index : null;
    copying.disabled = removing.disabled = state.chosen === null;
    fields.show();
    bench.paint();
  }

  function preview(stack, released = false) {
    state.stack = stack;
    state.chosen = stack.blocks[state.chosen] ? state.chosen : null;
    answers.update(released);
    bench.draw();
    choose(state.chosen);
    [undo.disabled, redo.disabled] = [!history.can(-1), !history.can(1)];
    learnHulls(stack).then((any) => any && !closed && bench.draw(), onRefusal(tell));
  }

  function commit(stack) {
    history.push(stack);
    preview(stack, true);
    if (state.chosen !== null) bench.keepInSight(stack.blocks[state.chosen]);
  }

  /** Apply `alter(stack, index)` to a copy of the stack. */
  function change(alter) {
    const stack = structuredClone(state.stack);
    alter(stack, state.chosen);
    tell();
    commit(stack);
  }

  function travel(by) {
    history.go(by);
    const [before, stack] = [state.stack, history.now ?? EMPTY];
    preview(stack, true);
    if (stack.name !== before.name) refit();
  }

  function addNew(shape) {
    change((stack, index) => {
      const block = weighLikeTheRest(stack, SHAPES[shape](unitOf(stack)));
      const under = stack.blocks[index] ?? stack.blocks.at(-1);
      state.chosen = add(stack, block, under ? middleOf(under) : [0, 0]);
    });
  }

  function copyChosen() {
    change((stack, index) => (state.chosen = copy(stack, index)));
  }

  function removeChosen() {
    change((stack, index) => {
      remove(stack, index);
      state.chosen = null;
    });
    screen.focus({ preventScroll: true });
  }

  function refit() {
    step.value = hand.step = unitOf(state.stack) / 20;
    bench.fit();
  }

  function start(stack, sentences = []) {
    state.chosen = null;
    if (JSON.stringify(stack) !== JSON.stringify(state.stack)) state.seen = null;
    commit(stack);
    refit();
    tell(...[stack.description, ...sentences].filter(Boolean));
  }

  async function load(keys, sentences = []) {
    const loaded = await ask("editable", { case: keys });
    await learnHulls(loaded.case);
    if (!closed) start(loaded.case, [...sentences, ...loaded.notes]);
  }

  async function begin() {
    const first = contents.cases.findIndex(({ kind }) => KINDS.includes(kind));
    const keys = (await newlyGiven(KINDS)) ?? (!history.now && (await offered(first)));
    if (keys) await load(keys);
  }

  function key(event) {
    const typing = event.target.matches("input:not([type=checkbox], [type=range]), select");
    if (dragging() || typing || event.altKey) return false;
    if (event.ctrlKey || event.metaKey) {
      const by = { z: event.shiftKey ? 1 : -1, y: 1 }[event.key.toLowerCase()];
      if (by) travel(by);
      return Boolean(by);
    }
    if (answers.theatre.contains(event.target)) return answers.player()?.key(event);
    if (event.target !== screen) return false;
    const [{ length }, { chosen }] = [state.stack.blocks, state];
    const alter = changeByKey(event, bench.depthAxis(), hand, unitOf(state.stack));
    const action = {
      n: () => choose(((chosen ?? -1) + 1) % length),
      p: () => choose(((chosen ?? 0) + length - 1) % length),
      Escape: () => choose(null),
      ...(chosen !== null && { c: copyChosen, Delete: removeChosen, Backspace: removeChosen }),
      ...(chosen !== null && alter && { [event.key]: () => change(alter) }),
    }[event.key];
    action?.();
    return Boolean(action) || bench.key(event);
  }

  preview(state.stack, true);
  begin().catch(onRefusal(tell));
  return {
    key,
    redraw() {
      bench.paint();
      answers.player()?.redraw();
    },
    close() {
      closed = true;
      answers.close();
      bench.close();
    },
  };
}
