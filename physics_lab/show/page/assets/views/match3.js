// The view of a match-3 swap: the cascade wave by wave. Each colour also has a shape and a digit.

import {
  between,
  fillWith,
  freshPen,
  strokeWith,
  themed,
  trace,
  traceCircle,
  write,
} from "../canvas.js";
import { clamp, count, counted, h, mix } from "../dom.js";

// For each colour: its corners, their turn in degrees, and their distances from the centre in turn.
const GEM_SHAPES = [
  [32, 0, [1]],
  [4, 45, [1.24]],
  [4, 0, [1.1]],
  [6, 30, [1.08]],
  [5, 0, [1.08]],
  [8, 45, [1.3, 0.68]],
  [12, 0, [1.12, 0.76]],
];

function paintGem(pen, colours, name, [x, y], cell, size = 1) {
  const radius = 0.39 * cell * size;
  const [, digit, power] = name.match(/^([0-6])([hvb]?)$/) ?? [];
  if (name === "r") {
    colours.slice(0, 6).forEach((colour, n) => {
      trace(pen, [[x, y]]);
      pen.arc(x, y, radius, (n * Math.PI) / 3, ((n + 1) * Math.PI) / 3);
      fillWith(pen, colour);
    });
    traceCircle(pen, [x, y], radius / 2);
    fillWith(pen, "#fff");
  } else {
    const [sides, turn, reaches] = GEM_SHAPES[digit ?? 0];
    const corner = (_, n) => {
      const angle = 2 * Math.PI * (n / sides + turn / 360);
      const reach = radius * reaches[n % reaches.length] * (power === "b" ? 0.74 : 1);
      return [x + reach * Math.sin(angle), y - reach * Math.cos(angle)];
    };
    if (power === "b") {
      traceCircle(pen, [x, y], 1.12 * radius);
      fillWith(pen, "#10141b");
      strokeWith(pen, "#fff", 0.06 * radius);
    }
    trace(pen, Array.from({ length: sides }, corner), true);
    fillWith(pen, colours[digit] ?? "#ccc");
    strokeWith(pen, "#0005", 1);
    for (const side of power === "h" || power === "v" ? [-1, 1] : []) {
      const head = [
        [1.15, 0],
        [0.62, 0.42],
        [0.62, -0.42],
      ].map(([along, aside]) => [side * along * radius, aside * radius]);
      trace(
        pen,
        head.map(([along, aside]) =>
          power === "h" ? [x + along, y + aside] : [x + aside, y + along],
        ),
        true,
      );
      fillWith(pen, "#fff");
      strokeWith(pen, "#10141b", 0.07 * radius);
    }
  }
  write(pen, name, [x, y + 0.04 * radius], radius * (power ? 0.68 : 0.9), "#10141b", 700);
}

/** Lay out a board on a canvas, and return functions that paint in its cells. */
function gemBoard({ pen, width, height }, board, colours, padding) {
  const [rows, columns] = [board.length, Math.max(...board.map((row) => row.length))];
  const cell = Math.min((width - padding) / columns, (height - padding) / rows, 110);
  const [left, top] = [(width - cell * columns) / 2, (height - cell * rows) / 2];
  const place = (row, column) => [left + cell * (column + 0.5), top + cell * (row + 0.5)];
  pen.roundRect(left - 3, top - 3, cell * columns + 6, cell * rows + 6, 8);
  fillWith(pen, themed("card"));
  strokeWith(pen, themed("line"), 1.5);
  pen.clip();
  return {
    gem: (name, row, column, size) => paintGem(pen, colours, name, place(row, column), cell, size),
    frame([row, column], colour) {
      const [x, y] = place(row, column);
      pen.beginPath();
      pen.roundRect(x - 0.48 * cell, y - 0.48 * cell, 0.96 * cell, 0.96 * cell, 0.12 * cell);
      fillWith(pen, themed(colour), 0.18);
      strokeWith(pen, themed(colour), clamp(cell / 20, 1.5, 3));
    },
  };
}

function eachGem(board, visit) {
  board.forEach((names, row) => names.forEach((name, column) => visit(name, row, column)));
}

export function view({ drawing, screen }) {
  const canvas = h("canvas");
  screen.append(canvas);
  const { start, swap, swapped, waves, colours } = drawing;
  const isAmong = (cells, row, column) => cells.some(([r, c]) => r === row && c === column);

  const swapping = (forward) => (board, share) => {
    for (const cell of swap) board.frame(cell, "ink");
    eachGem(
      start,
      (name, row, column) => isAmong(swap, row, column) || board.gem(name, row, column),
    );
    swap.forEach(([row, column], n) => {
      const [way, to] = [forward ? share : 1 - share, swap[1 - n]];
      board.gem(start[row][column], mix(row, to[0], way), mix(column, to[1], way));
    });
  };
  const clearing =
    (before, { cleared }) =>
    (board, share) => {
      for (const cell of cleared) board.frame(cell, "good");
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
        if (!moving.has(column)) board.gem(name, row, column, changed ? share : 1);
      });
      if (!fall) return;
      const [from, to, part] = between(fall.frames, share * (fall.frames.length - 1));
      fall.gems.forEach(([column, name], n) => board.gem(name, mix(from[n], to[n], part), column));
    };

  // The replay is a list of acts, the last of which stays on the screen.
  const acts = [];
  let duration = 0;
  const act = (seconds, paint, caption, wave) => {
    acts.push({ start: duration, seconds, paint, caption, wave });
    duration += seconds;
  };
  const cellText = ([row, column]) => `(${row}, ${column})`;
  if (swap && drawing.answered)
    act(0.6, swapping(true), `Swap ${swap.map(cellText).join(" with ")}.`);
  if (swap && drawing.answered && !waves.length) act(0.6, swapping(false), "No line is made.");
  let [before, score] = [waves.length ? swapped : start, 0];
  waves.forEach((wave, n) => {
    score += wave.score;
    const caption = `Wave ${n + 1} clears ${counted(wave.cleared.length, "gem")} for ${count(wave.score)}. Total ${count(score)}.`;
    act(1, clearing(before, wave), caption, n);
    act(
      wave.fall ? Math.max(0.3, drawing.time_step * wave.fall.frames.length) : 0.5,
      falling(before, wave),
      caption,
      n,
    );
    before = wave.board;
  });
  const ending = waves.length
    ? `The board is still: ${count(score)} points in ${counted(waves.length, "wave")}.`
    : drawing.answered
      ? "No line is made, so the swap is undone."
      : "The board before the swap.";
  act(0, (board) => eachGem(before, board.gem), ending);

  const chips = [];
  const endings = drawing.rules
    .filter((rule) => rule.differs.length)
    .map((rule) => ({ rule, canvas: h("canvas") }));

  function draw(time) {
    const now = acts.findLast((each) => each.start <= time);
    now.paint(
      gemBoard(freshPen(canvas), start, colours, 48),
      (time - now.start) / (now.seconds || 1),
    );
    chips.forEach((chip, n) => chip.setAttribute("aria-current", n === now.wave));
    for (const { rule, canvas: small } of endings) {
      const columns = Math.max(...rule.board.map((row) => row.length));
      const cell = Math.min(38, 300 / Math.max(columns, rule.board.length));
      const [width, height] = [cell * columns + 10, cell * rule.board.length + 10];
      small.style.width = `${width}px`;
      const board = gemBoard(freshPen(small, width, height), rule.board, colours, 10);
      for (const wrong of rule.differs) board.frame(wrong, "bad");
      eachGem(rule.board, board.gem);
    }
    return now.caption;
  }

  function extras(seek) {
    for (const [n, wave] of waves.entries()) {
      const click = () => seek(acts.find((each) => each.wave === n).start);
      chips.push(h("button", { type: "button", click }, `Wave ${n + 1}: +${count(wave.score)}`));
    }
    const special = [start, ...waves.map((wave) => wave.board)]
      .flat(2)
      .some((name) => /\D/.test(name));
    return [
      chips.length && h("div", { class: "bar-of-controls chips" }, chips),
      special &&
        h(
          "p",
          { class: "quiet small" },
          "Special gems: h clears its row, v its column, b the 3 × 3 around it, and r every gem of one colour.",
        ),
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
                " ends like this. The framed gems are wrong.",
              ),
              small,
            ),
          ),
        ),
    ];
  }

  return { duration, draw, extras };
}
