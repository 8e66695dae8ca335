// The tab in which Jenga is played, with real blocks or with perfect ones.

import { bar, button, fill, h } from "../dom.js";
import { isTap, placeIn } from "../pointer.js";
import { feelMarks, opinionMarks } from "./jenga-marks.js";
import { DEFAULTS, menuOf, openOptions } from "./jenga-options.js";
import { keptSettings } from "./kept.js";
import { nameAt, openGame } from "./play.js";
import { openTower } from "./tower.js";

const KEYS =
  "Press a real block to tap it, and again to pull it. Click a perfect block to pull it, or tap it " +
  "twice. Drag sideways to turn the view. On the board, the arrows choose a block, Enter presses " +
  "it, p pulls it at once, and Shift with an arrow turns the view.";
const REAL_SPEED = 3; // The engine's blocks are a metre wide, and real ones move six times as fast.

export function open(element) {
  const closing = new AbortController();
  const options = keptSettings("tower options", DEFAULTS, closing.signal);
  let table = null;
  const { fresh, ...chosen } = openOptions(options, () => table);
  const openBoard = (screen, given) => ({
    ...chosen,
    ...board(screen, (table = given), options, closing),
  });
  return openGame(element, { kind: "jenga", keys: KEYS, fresh, openBoard });
}

const nameOf = ([level, index]) => `block ${index} of level ${level}`;

function board(screen, table, options, closing) {
  const tower = openTower(screen);
  const card = h("p", { class: "card block-card", role: "status", hidden: true });
  screen.append(card);
  let [position, live, chosen] = [null, false, null];
  let performed = null; // The position that the last replay ended in. A fall stays on the screen.

  const kinds = [opinionMarks(table, options, mark), feelMarks(options, mark)];
  const marks = () => kinds[position.real ? 1 : 0];
  const slots = [["", "the best slot"], ...[..."012"].map((n) => [n, `slot ${n}`])];
  const slot = h("select", {}, menuOf(slots, ""));
  const [controls, scores] = [h("div"), h("div")];
  const grid = h("div", { class: "tower", role: "group", "aria-label": "The tower" });
  const pulling = button("Pull the chosen block", () => pull(chosen));
  const laying = bar("Pulling", h("label", {}, "Lay it in ", slot), pulling);
  const side = h("section", { class: "card answer" }, controls, laying, grid, scores);

  function pull(block) {
    if (!live) return;
    if (block === null) return table.refuse("Choose a block first.");
    const move = [position.real && "pull", position.blocks[block].at.join(" "), slot.value];
    table.play(move.filter(Boolean).join(" "));
    slot.value = "";
  }

  /** A real block is tapped first. */
  function press(block) {
    if (!live || block === null) return;
    const { at, felt } = position.blocks[(chosen = block)];
    if (position.real && !felt?.now) table.play(`tap ${at.join(" ")}`);
    else pull(block);
  }

  function choose(block) {
    if (!live || block === chosen) return;
    chosen = block;
    paint();
  }

  function paint() {
    card.hidden = !live || chosen === null;
    if (!live) return;
    tower.paint(
      position.blocks.map((block) => marks().of(block).colour),
      chosen,
    );
    if (card.hidden) return;
    const block = position.blocks[chosen];
    const { words, more } = marks().of(block);
    const next = position.real && (block.felt?.now ? "press to pull" : "press to tap");
    const facts = [more ?? words, block.free ? next : "it may not be taken"];
    fill(card, h("b", {}, nameOf(block.at)), facts.filter(Boolean).join(" · "));
  }

  /** List the tower as a table of buttons, top level first, and give both their marks. */
  function mark() {
    if (!position) return;
    const focused = grid.contains(document.activeElement);
    const top = position.blocks.at(-1)?.at[0] ?? 0;
    const buttons = position.blocks.map((block, n) => {
      const [[level, index], { mark: sign, colour, words }] = [block.at, marks().of(block)];
      const attributes = {
        type: "button",
        style: `grid-area: ${top - level + 1} / ${index + 2}; --own: var(--${colour ?? "block"})`,
        tabindex: -1,
        disabled: !block.free,
        "aria-label": `${nameOf(block.at)}${words ? `: ${words}` : ""}`,
        click: () => press(n),
        pointermove: () => choose(n),
      };
      return h("button", attributes, sign);
    });
    const number = (_, n) => h("span", { style: `grid-area: ${top - n + 1} / 1` }, `${n}`);
    fill(grid, Array.from({ length: top + 1 }, number), buttons);
    if (focused) screen.focus({ preventScroll: true });
    paint();
  }

  let down = null;
  const blockUnder = (event) =>
    event.target.matches("canvas") ? tower.blockAt(placeIn(screen, event)) : null;
  screen.addEventListener("pointerdown", (event) => (down = live && !event.button ? event : null));
  screen.addEventListener("pointermove", (event) => {
    if (live && event.pointerType === "mouse" && !event.buttons)
      choose(blockUnder(event) ?? chosen);
  });
  screen.addEventListener("pointerup", (event) => {
    if (!down || !isTap(down, event)) return;
    const block = blockUnder(down);
    // A finger must not pull a block that it has only strayed onto.
    const onlyTaps = position.real && block !== null && !position.blocks[block].felt?.now;
    if (block !== null && (event.pointerType === "mouse" || block === chosen || onlyTaps))
      press(block);
    else choose(block);
    down = null;
  });
  Object.assign(screen, { pixelOf: tower.pixelOf, poses: tower.poses }); // For scripts.

  function key(event) {
    if (tower.key(event)) return true;
    const { length } = position.blocks;
    const [level, index] = position.blocks[chosen]?.at ?? [-1, 1];
    const toLevel = (step) => {
      const apart = (block) => Math.abs(position.blocks[block].at[1] - index);
      const there = [...position.blocks.keys()].filter(
        (n) => position.blocks[n].at[0] === level + step,
      );
      choose(there.sort((a, b) => apart(a) - apart(b))[0] ?? chosen ?? 0);
    };
    const action = {
      ArrowUp: () => toLevel(1),
      ArrowDown: () => toLevel(-1),
      ArrowRight: () => choose(((chosen ?? -1) + 1) % length),
      ArrowLeft: () => choose(((chosen ?? 0) + length - 1) % length),
      Enter: () => press(chosen),
      " ": () => press(chosen),
      p: () => pull(chosen),
      Escape: () => choose(null),
    }[event.key];
    action?.();
    return Boolean(action);
  }

  return {
    side,
    ending,
    key,
    figures: ({ seat, over, blocks, real }, { seats, toppled }) => [
      ...(real ? [["Layers", `${(blocks.at(-1)?.at[0] ?? -1) + 1}`]] : []),
      ...(over || toppled ? [] : [["To move", nameAt(seats, seat)]]),
    ],
    show(next, isLive, game) {
      const before = position;
      [position, live] = [next, isLive];
      if (next !== before) {
        if (next !== performed || next.played !== before.played) chosen = null;
        if (next !== performed) tower.take(next.drawing);
        if (!before || next.real !== before.real) fill(controls, marks().controls);
        fill(scores, marks().scores);
        marks().show(next, game);
      }
      if (!live && !position.real) tower.paint({}, null);
      mark();
    },
    async perform(turn) {
      const before = position;
      const isWanted = () => position === before && screen.isConnected;
      performed = turn.position;
      await tower.perform(turn.replays, table.say, isWanted, before.real && REAL_SPEED);
      if (screen.isConnected && !(isWanted() && turn.toppled))
        tower.take((isWanted() ? turn.position : position).drawing);
    },
    recall: (turn) => tower.showEnd(turn.replays.at(-1)),
    point(move) {
      const [level, index, place = ""] = move.replace("tap ", "").split(" ");
      choose(position.blocks.findIndex(({ at }) => `${at}` === `${level},${index}`));
      slot.value = place;
    },
    redraw: tower.redraw,
    close() {
      closing.abort();
      tower.close();
    },
  };
}

function ending({ seat, winner, fallen }, { seats, toppled, moves, case: level }) {
  if (!toppled && winner === null) return "This tower does not stand. Open another.";
  const [loser, won] = (toppled || fallen ? [1 - seat, seat] : [seat, 1 - seat]).map((each) =>
    nameAt(seats, each),
  );
  const place = moves.at(-1)?.split(" ") ?? level.pull;
  const block = place ? nameOf(place) : "the last block";
  const fall = {
    pull: `the tower fell as ${block} was pulled`,
    lay: `the tower fell with ${block} on top`,
  };
  const ruled = fallen
    ? `by the rules, the tower cannot stand with ${block} on top`
    : "no block is left to take";
  return `${loser} lost: ${fall[toppled] ?? ruled}. ${won} ${won === "You" ? "win" : "wins"}.`;
}
