// The tab in which match-3 is played.

import { freshPen } from "../canvas.js";
import { clamp, counted, h } from "../dom.js";
import { placeIn } from "../pointer.js";
import { eachGem, gemBoard } from "../views/match3-gems.js";
import { PADDING, view } from "../views/match3.js";
import { replayOver } from "./motion.js";
import { openGame } from "./play.js";

const KEYS =
  "Drag a gem onto its neighbour, or tap the two. On the board, the arrows move the frame, and " +
  "Enter and then an arrow swaps.";
const STEPS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
const MARKS = { ".": "a hole", x: "a blocker", _: "empty", r: "a rainbow", $: "an ingredient" };
const SPEED = 2;
const SCROLLING = 1.5; // Cells that a finger goes up or down before the page follows it.

export const open = (element) =>
  openGame(element, { kind: "match3", keys: KEYS, fresh: () => null, openBoard });

function openBoard(screen, table) {
  const canvas = h("canvas");
  const spoken = h("p", { class: "unseen", role: "status" });
  screen.append(canvas, spoken);
  let [drawing, live, painted] = [null, false, null];
  let [cursor, held, hinted] = [[0, 0], null, []];

  function redraw() {
    if (!drawing || !screen.clientWidth) return;
    painted = gemBoard(freshPen(canvas), drawing.start, drawing, PADDING);
    for (const cell of hinted) painted.frame(cell, "good");
    if (held) painted.frame(held, "good");
    if (screen.matches(":focus-visible")) painted.frame(cursor, "ink");
    const size = (row, column) => (`${held}` === `${[row, column]}` ? 1.15 : 1);
    eachGem(drawing.start, (name, row, column) =>
      painted.gem(name, row, column, size(row, column)),
    );
  }

  const nameAt = ([row, column]) => drawing.start[row]?.[column];
  const beside = (a, b) => Math.abs(a[0] - b[0]) + Math.abs(a[1] - b[1]) === 1;

  /** Take a gem, let go of it, or swap it with the one that is held. */
  function touch(cell) {
    if (!live || !nameAt(cell)) return;
    const first = held;
    [cursor, held] = [
      cell,
      first && (beside(first, cell) || `${first}` === `${cell}`) ? null : cell,
    ];
    redraw();
    if (first && beside(first, cell)) table.play([...first, ...cell].join(" "));
  }

  // A swipe swaps if it ends on a neighbour. A finger that goes farther is scrolling the page.
  let swipe = null;
  const cellOf = (event) => painted.cellAt(placeIn(screen, event));
  screen.style.touchAction = "none";
  screen.addEventListener("pointerdown", (event) => {
    swipe = painted && !event.button ? { from: cellOf(event), y: event.clientY } : null;
  });
  screen.addEventListener("pointermove", (event) => {
    if (!swipe || !event.buttons) return;
    const [from, to] = [swipe.from, cellOf(event)];
    if (event.pointerType === "mouse") return beside(from, to) && release(event);
    const pitch = painted.place(1, 0)[1] - painted.place(0, 0)[1];
    swipe.scrolls ||= !nameAt(from) || Math.abs(event.clientY - swipe.y) > SCROLLING * pitch;
    if (!swipe.scrolls) return;
    scrollBy(0, swipe.y - event.clientY);
    swipe.y = event.clientY;
  });
  screen.addEventListener("pointerup", release);

  function release(event) {
    const { from, scrolls } = swipe ?? {};
    swipe = null;
    if (!from || scrolls) return;
    const to = cellOf(event);
    if (beside(from, to)) held = from;
    if (beside(from, to) || `${from}` === `${to}`) touch(to);
  }

  for (const name of ["focus", "blur"]) screen.addEventListener(name, redraw);
  const resizing = new ResizeObserver(redraw);
  resizing.observe(screen);
  screen.pixelOf = (row, column) => painted.place(row, column); // For scripts.

  function described([row, column]) {
    const [, name, more] = nameAt([row, column]).match(/^([^+]*)(\+*)$/);
    const layers = Number(drawing.jelly?.[row]?.[column]);
    const hits = name === "x" ? `that takes ${more.length + 1} hits` : "under a lock";
    return [
      MARKS[name] ?? `gem ${drawing.letters[name[0]] ?? name[0]}${name.slice(1)}`,
      more && hits,
      layers && `on ${counted(layers, "layer")} of jelly`,
    ]
      .filter(Boolean)
      .join(" ");
  }

  function key(event) {
    const step = STEPS[event.key];
    if (step) {
      const limits = [drawing.start.length, drawing.start[0].length];
      cursor = cursor.map((at, k) => clamp(at + step[k], 0, limits[k] - 1));
      if (held) touch(cursor);
    } else if (event.key === "Enter" || event.key === " ") touch(cursor);
    else if (event.key === "Escape") held = null;
    else return false;
    spoken.textContent = `(${cursor.join(", ")}) is ${described(cursor)}${held ? ", held" : ""}.`;
    redraw();
    return true;
  }

  async function perform({ replays: [replay], position }) {
    await replayOver(screen, view, replay, table.say, SPEED);
    const end = replay.drawings[0].drawing.waves.at(-1)?.board;
    const changed = (end?.flat() ?? []).map((name, n) => [name, position.drawing.start.flat()[n]]);
    const now = changed.filter(([was, is]) => was !== is).map(([, is]) => is);
    if (now.some((name) => name !== "$")) table.tell("The board had no move, so it was reshuffled.");
    else if (now.length) table.tell("An ingredient has arrived.");
  }

  return {
    show(position, isLive) {
      if (drawing !== position.drawing) [held, hinted] = [null, []];
      [drawing, live] = [position.drawing, isLive];
      if (!nameAt(cursor)) cursor = [0, 0];
      redraw();
    },
    point(move) {
      const numbers = move.split(" ").map(Number);
      hinted = [numbers.slice(0, 2), numbers.slice(2)];
      [cursor, held] = [hinted[0], null];
      redraw();
    },
    perform,
    key,
    redraw,
    close: () => resizing.disconnect(),
  };
}
