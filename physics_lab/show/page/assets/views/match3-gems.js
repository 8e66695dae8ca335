// Paint gems and boards. Each colour also has a shape, and a digit or a letter.

import { fillWith, strokeWith, themed, trace, traceCircle, write } from "../canvas.js";
import { clamp } from "../dom.js";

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

const JELLY = "#d946ef";

/** Tell whether a piece stays where it is: a blocker, or a locked gem. */
export const isFixed = (name) => /[x+]$/.test(name);

function traceTile(pen, [x, y], reach) {
  pen.beginPath();
  pen.roundRect(x - reach, y - reach, 2 * reach, 2 * reach, 0.2 * reach);
}

function paintBlocker(pen, at, radius, hits) {
  traceTile(pen, at, 1.1 * radius);
  fillWith(pen, hits > 1 ? "#353c49" : "#596273");
  if (hits > 1) strokeWith(pen, "#9aa4b5", 0.12 * radius);
  write(pen, hits > 1 ? `x${hits}` : "x", at, radius, "#fff", 700);
}

function paintIngredient(pen, at, radius) {
  traceCircle(pen, at, radius);
  fillWith(pen, "#92400e");
  strokeWith(pen, "#fbbf24", 0.16 * radius);
  write(pen, "$", at, radius, "#fff", 700);
}

/** A cage, with a badge if it has more locks than one. */
function paintLock(pen, [x, y], radius, locks) {
  for (const side of [-0.55, 0.55]) {
    trace(pen, [
      [x + side * radius, y - 1.1 * radius],
      [x + side * radius, y + 1.1 * radius],
    ]);
    strokeWith(pen, themed("ink"), 0.13 * radius);
  }
  traceTile(pen, [x, y], 1.1 * radius);
  strokeWith(pen, themed("ink"), 0.16 * radius);
  if (locks < 2) return;
  const corner = [x + 0.8 * radius, y - 0.8 * radius];
  traceCircle(pen, corner, 0.42 * radius);
  fillWith(pen, "#10141b");
  write(pen, `${locks}`, corner, 0.6 * radius, "#fff", 700);
}

function paintPiece(pen, drawing, text, at, cell, size = 1) {
  const [name, radius] = [text.replace(/\++$/, ""), 0.39 * cell * size];
  const more = text.length - name.length;
  if (name === "." || name === "_") return;
  if (name === "x") return paintBlocker(pen, at, radius, more + 1);
  if (name === "$") return paintIngredient(pen, at, radius);
  paintGem(pen, drawing, name, at, radius);
  if (more) paintLock(pen, at, radius, more);
}

function paintGem(pen, { colours, letters }, name, [x, y], radius) {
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
  const label = letters[digit] ? letters[digit] + power : name;
  write(pen, label, [x, y + 0.04 * radius], radius * (power ? 0.68 : 0.9), "#10141b", 700);
}

/** Lay out a board on a canvas, and return functions that paint in its cells. */
export function gemBoard({ pen, width, height }, board, drawing, padding, jelly = drawing.jelly) {
  const [rows, columns] = [board.length, Math.max(...board.map((row) => row.length))];
  const cell = Math.min((width - padding) / columns, (height - padding) / rows, 110);
  const [left, top] = [(width - cell * columns) / 2, (height - cell * rows) / 2];
  const place = (row, column) => [left + cell * (column + 0.5), top + cell * (row + 0.5)];
  pen.beginPath();
  eachGem(board, (name, row, column) => {
    if (name !== ".") pen.rect(left + cell * column, top + cell * row, cell, cell);
  });
  fillWith(pen, themed("card"));
  strokeWith(pen, themed("line"), 1);
  eachGem(
    (jelly ?? []).map((row) => [...row]),
    (layers, row, column) => {
      if (layers === ".") return;
      const [x, y] = place(row, column);
      traceTile(pen, [x, y], 0.48 * cell);
      fillWith(pen, JELLY, Math.min(0.25 * layers, 0.8));
      if (layers > 1)
        write(pen, layers, [x - 0.37 * cell, y - 0.35 * cell], 0.22 * cell, themed("ink"), 700);
    },
  );
  pen.beginPath();
  pen.rect(left - 3, top - 3, cell * columns + 6, cell * rows + 6);
  pen.clip();
  return {
    place,
    cellAt: ([x, y]) => [Math.floor((y - top) / cell), Math.floor((x - left) / cell)],
    gem: (name, row, column, size) =>
      paintPiece(pen, drawing, name, place(row, column), cell, size),
    frame([row, column], colour) {
      const [x, y] = place(row, column);
      pen.beginPath();
      pen.roundRect(x - 0.48 * cell, y - 0.48 * cell, 0.96 * cell, 0.96 * cell, 0.12 * cell);
      fillWith(pen, themed(colour), 0.18);
      strokeWith(pen, themed(colour), clamp(cell / 20, 1.5, 3));
    },
  };
}

export function eachGem(board, visit) {
  board.forEach((names, row) => names.forEach((name, column) => visit(name, row, column)));
}
