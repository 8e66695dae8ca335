// A stack as a loading sheet: a plan and a table for each layer, to print and to build from.

import { button, count, counted, h, svg, svgText } from "../dom.js";
import { verticesOf } from "./boxes-geometry.js";

const PLAN = 400; // Units of a plan's longer side.
const length = (number) => number.toLocaleString("en", { maximumSignificantDigits: 7 });

/** Its contents are made when it is first opened, or printed. */
export function loadingSheet(drawing, signal) {
  if (!drawing.boxes?.length) return null;
  const sheet = h("details", { class: "card loading" }, h("summary", {}, "Loading sheet"));
  const open = () => {
    sheet.open = true;
    if (sheet.children.length === 1) sheet.append(...contents(drawing));
  };
  sheet.addEventListener("toggle", () => sheet.open && open());
  addEventListener("beforeprint", open, { signal });
  const printing = matchMedia("print");
  printing.addEventListener("change", () => printing.matches && open(), { signal });
  return sheet;
}

function contents(drawing) {
  const layers = [];
  drawing.layers.forEach((layer, block) => (layers[layer] ??= []).push(block));
  const outlines = drawing.start.map((pose, block) => outline(verticesOf(drawing, block, pose)));
  const floor = (drawing.deck ?? drawing.container)?.map((corner) => corner.slice(0, 2));
  const plan = planner([...outlines.flat(), ...(floor ?? [])]);
  const how =
    "x, y and z are the lowest corner of each block. Seen from above, x runs right and y up.";
  return [
    h(
      "p",
      { class: "quiet small" },
      `${how} `,
      button("Print", () => print()),
    ),
    ...layers.map((blocks, layer) =>
      h(
        "section",
        {},
        h("h2", {}, `Layer ${layer + 1} of ${layers.length}: ${counted(blocks.length, "block")}`),
        plan(
          floor,
          (layers[layer - 1] ?? []).map((block) => outlines[block]),
          blocks.map((block) => [block + 1, outlines[block]]),
        ),
        h("div", { class: "sideways" }, table(drawing, blocks)),
      ),
    ),
  ];
}

/** Return the convex outline of some vertices, seen from above. */
function outline(vertices) {
  const points = vertices.map(({ x, y }) => [x, y]).sort((a, b) => a[0] - b[0] || a[1] - b[1]);
  const turnsLeft = (a, b, c) => (b[0] - a[0]) * (c[1] - a[1]) > (b[1] - a[1]) * (c[0] - a[0]);
  const half = (sorted) =>
    sorted.reduce((kept, point) => {
      while (kept.length > 1 && !turnsLeft(kept.at(-2), kept.at(-1), point)) kept.pop();
      return [...kept, point];
    }, []);
  return [...half(points).slice(1), ...half(points.toReversed()).slice(1)];
}

const extremes = (points) =>
  [Math.min, Math.max].map((most) =>
    [0, 1].map((k) => points.reduce((found, point) => most(found, point[k]), points[0][k])),
  );

/** Return a function that draws a layer, at the one scale that holds all of `points`. */
function planner(points) {
  const [low, high] = extremes(points);
  const scale = PLAN / Math.max(high[0] - low[0], high[1] - low[1]);
  const place = ([x, y]) => [scale * (x - low[0]), scale * (high[1] - y)];
  const polygon = (kind, corners) => svg("polygon", { class: kind, points: corners.map(place) });
  const [width, height] = place([high[0], low[1]]);
  const numbered = ([number, corners]) => {
    const [from, to] = extremes(corners.map(place));
    const at = { x: (from[0] + to[0]) / 2, y: (from[1] + to[1]) / 2, dy: "0.35em" };
    return [polygon("placed", corners), svgText(at, count(number))];
  };
  return (floor, below, placed) =>
    svg(
      "svg",
      { viewBox: `-2 -2 ${width + 4} ${height + 4}`, role: "img", "aria-label": "From above" },
      floor &&
        polygon("floor", [
          floor[0],
          [floor[1][0], floor[0][1]],
          floor[1],
          [floor[0][0], floor[1][1]],
        ]),
      below.map((corners) => polygon("below", corners)),
      placed.map(numbered),
    );
}

function table({ names, boxes, masses, loads, limits, fixed, overloaded }, blocks) {
  const numbers = (tag, texts) => texts.map((text) => h(tag, { class: "number" }, text));
  const row = (block) => {
    const [load, limit] = [loads?.[block], limits[block]];
    const carries =
      load == null ? "" : length(load) + (limit == null ? "" : ` of ${length(limit)}`);
    return h(
      "tr",
      { class: overloaded.includes(block) && "over" },
      numbers("td", [count(block + 1)]),
      h("th", { scope: "row" }, names[block]),
      numbers("td", [
        ...boxes[block].slice(0, 3).map(length),
        boxes[block].slice(3).map(length).join(" × "),
        fixed.includes(block) ? "fixed" : length(masses[block]),
        carries + (overloaded.includes(block) ? " ✗" : ""),
      ]),
    );
  };
  const headings = ["x", "y", "z", "Size along x, y, z", "Mass", "Carries"];
  return h(
    "table",
    {},
    h(
      "thead",
      {},
      h("tr", {}, numbers("th", ["Step"]), h("th", {}, "Name"), numbers("th", headings)),
    ),
    h("tbody", {}, blocks.map(row)),
  );
}
