// The view of a match-3 swap: the cascade wave by wave.

import { between, freshPen } from "../canvas.js";
import { button, clamp, count, counted, h, mix } from "../dom.js";
import { eachGem, gemBoard, isFixed } from "./match3-gems.js";

export const PADDING = 48; // Pixels round the board, both sides together.

const KEY = [
  [
    /[hvbr]/,
    "Special gems: h clears its row, v its column, b the 3 × 3 around it, and r every gem of one colour.",
  ],
  [/x\+/, "A blocker's number is the hits that it still takes."],
  [/[^x+]\+/, "A gem in a cage is locked until it is matched or blasted."],
  [/\$/, "$ is an ingredient, which leaves at the bottom."],
];

export function view({ drawing, screen }) {
  const canvas = h("canvas");
  screen.append(canvas);
  const { start, swap, swapped, waves, marked } = drawing;
  const isAmong = (cells, row, column) => cells.some(([r, c]) => r === row && c === column);
  const sizeAt = (row, column) => (marked.length && !isAmong(marked, row, column) ? 0.55 : 1);

  const swapping = (forward) => (board, share) => {
    for (const cell of swap) board.frame(cell, "ink");
    eachGem(
      start,
      (name, row, column) =>
        isAmong(swap, row, column) || board.gem(name, row, column, sizeAt(row, column)),
    );
    swap.forEach(([row, column], n) => {
      const [way, to] = [forward ? share : 1 - share, swap[1 - n]];
      board.gem(start[row][column], mix(row, to[0], way), mix(column, to[1], way));
    });
  };
  const clearing = (before, wave) => (board, share) => {
    const cleared = [...wave.cleared, ...wave.broken, ...wave.delivered];
    for (const cell of [...cleared, ...wave.worn]) board.frame(cell, "good");
    const size = clamp(3 * (1 - share), 0, 1);
    eachGem(before, (name, row, column) =>
      board.gem(name, row, column, isAmong(cleared, row, column) ? size : 1),
    );
  };
  // Without the engine's frames, the gems that changed grow in place.
  const falling =
    (before, { board: after, fall, cleared }) =>
    (board, share) => {
      const moving = new Set(fall?.gems.map(([column]) => column));
      eachGem(after, (name, row, column) => {
        const changed = !fall && (name !== before[row][column] || isAmong(cleared, row, column));
        if (!moving.has(column) || isFixed(name))
          board.gem(name, row, column, changed ? share : 1);
      });
      if (!fall) return;
      const [from, to, part] = between(fall.frames, share * (fall.frames.length - 1));
      fall.gems.forEach(([column, name], n) => board.gem(name, mix(from[n], to[n], part), column));
    };

  const sliding = (wave) => (board) => eachGem(wave.board, board.gem);

  // The replay is a list of acts, the last of which stays on the screen.
  const acts = [];
  let [duration, jelly] = [0, drawing.jelly];
  const act = (seconds, paint, caption, wave) => {
    acts.push({ start: duration, seconds, paint, caption, wave, jelly });
    duration += seconds;
  };
  const cellText = ([row, column]) => `(${row}, ${column})`;
  if (swap && drawing.answered)
    act(0.6, swapping(true), `Swap ${swap.map(cellText).join(" with ")}.`);
  if (swap && drawing.answered && !waves.length) act(0.6, swapping(false), "Nothing matches.");
  let [before, score] = [waves.length ? swapped : start, 0];
  waves.forEach((wave, n) => {
    score += wave.score;
    const gone = { gem: wave.cleared, blocker: wave.broken, ingredient: wave.delivered };
    const what = Object.entries(gone)
      .filter(([, cells]) => cells.length)
      .map(([noun, cells]) => counted(cells.length, noun));
    const does = what.length ? `clears ${what.join(" and ")}` : "hits locks";
    const caption = `Wave ${n + 1} ${does} for ${count(wave.score)}. Total ${count(score)}.`;
    act(1, clearing(before, wave), caption, n);
    jelly = wave.jelly;
    act(
      wave.fall ? Math.max(0.3, drawing.time_step * wave.fall.frames.length) : 0.5,
      falling(before, wave),
      caption,
      n,
    );
    if (wave.slides)
      act(
        0.8,
        sliding(wave),
        `After ${counted(wave.slides, "diagonal slide")}, which the engine does not check.`,
        n,
      );
    before = wave.board;
  });
  const ending = waves.length
    ? `The board is still: ${count(score)} points in ${counted(waves.length, "wave")}.`
    : drawing.answered
      ? "Nothing matches, so the swap is undone."
      : "The board before the swap.";
  act(0, (board) => eachGem(before, board.gem), ending);

  const chips = [];
  const endings = drawing.rules
    .filter((rule) => rule.differs.length)
    .map((rule) => ({ rule, canvas: h("canvas") }));

  function draw(time) {
    const now = acts.findLast((each) => each.start <= time);
    now.paint(
      gemBoard(freshPen(canvas), start, drawing, PADDING, now.jelly),
      (time - now.start) / (now.seconds || 1),
    );
    chips.forEach((chip, n) => chip.setAttribute("aria-current", n === now.wave));
    for (const { rule, canvas: small } of endings) {
      const columns = Math.max(...rule.board.map((row) => row.length));
      const cell = Math.min(38, 300 / Math.max(columns, rule.board.length));
      const [width, height] = [cell * columns + 10, cell * rule.board.length + 10];
      small.style.width = `${width}px`;
      const board = gemBoard(freshPen(small, width, height), rule.board, drawing, 10, []);
      for (const wrong of rule.differs) board.frame(wrong, "bad");
      eachGem(rule.board, board.gem);
    }
    return now.caption;
  }

  function extras(seek) {
    for (const [n, wave] of waves.entries()) {
      const click = () => seek(acts.find((each) => each.wave === n).start);
      chips.push(button(`Wave ${n + 1}: +${count(wave.score)}`, click));
    }
    const seen = [start, ...waves.map((wave) => wave.board)].flat(2).join("");
    const key = KEY.filter(([sign]) => sign.test(seen)).map(([, words]) => words);
    if (drawing.jelly.length) key.push("Jelly is purple, and a gem that clears takes one layer.");
    return [
      chips.length && h("div", { class: "bar-of-controls chips" }, chips),
      marked.length &&
        h("p", { class: "quiet small" }, "At the start, the small gems are only filler."),
      key.length && h("p", { class: "quiet small" }, key.join(" ")),
      endings.length &&
        h(
          "div",
          { class: "endings" },
          endings.map(({ rule, canvas: small }) =>
            h(
              "figure",
              {},
              h(
                "figcaption",
                {},
                h("b", {}, rule.name),
                rule.wave === null ? " ends like this." : ` has this after wave ${rule.wave + 1}.`,
                " The framed gems are wrong.",
              ),
              small,
            ),
          ),
        ),
    ];
  }

  return { duration, draw, extras };
}
