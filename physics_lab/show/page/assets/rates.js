// Win rates with their intervals, as a line for each player over the places 1, 2, 3 and so on.

import { h, mix, sign, svg, svgText } from "./dom.js";

const MARKS = [
  "M-4.5-3.5h9L0 4.5z",
  "M-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0",
  "M-3.5-3.5h7v7h-7z",
  "M0-5L5 0L0 5L-5 0z",
];
const MOST_MARKS = 25; // On one line. With more places, only some get one.

export const percent = (share) => `${Math.round(100 * share)}%`;

/**
 * Each series has a `name`, and `points` as [rate, low, high]. `named` gives the words for a
 * place by its index, `limit` is a place to mark, and `choose` is told of a click on one.
 */
export function ratePlot(series, { across, named, limit, choose }) {
  const places = series[0].points.length;
  const [width, height] = innerWidth < 600 ? [340, 260] : [560, 340];
  const [left, right, top, bottom] = [46, width - 8, 22, height - 44];
  const step = (right - left) / places;
  const x = (index) => left + (index + 0.5) * step;
  const y = (rate) => mix(bottom, top, rate);
  const at = (points, part) => points.map((point, index) => `${x(index)},${y(point[part])}`);
  const mark = (number, transform) => svg("path", { d: MARKS[number % MARKS.length], transform });
  const styled = (number, ...shapes) =>
    svg("g", { class: `series series-${number % MARKS.length}` }, shapes);

  const indices = [...Array(places).keys()];
  const every = (most) => {
    const gap = [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000].find((n) => places / n <= most);
    return indices.filter((index) => (index + 1) % (gap ?? 2000) === 0);
  };
  const axes = [
    limit && [
      svg("line", { class: "zero", x1: x(limit - 1), x2: x(limit - 1), y1: top, y2: bottom }),
      svgText({ x: x(limit - 1), y: 14 }, `limit: ${limit}`),
    ],
    [0, 0.25, 0.5, 0.75, 1].map((rate) => [
      svg("line", { class: "rule", x1: left, x2: right, y1: y(rate), y2: y(rate) }),
      svgText({ x: left - 5, y: y(rate) + 4, "text-anchor": "end" }, percent(rate)),
    ]),
    every(width / 40).map((index) => svgText({ x: x(index), y: bottom + 19 }, `${index + 1}`)),
    svgText({ x: (left + right) / 2, y: height - 6 }, across),
  ];
  const lines = series.map(({ points }, number) =>
    styled(
      number,
      places > 1
        ? svg("polygon", { points: [...at(points, 1), ...at(points, 2).reverse()].join(" ") })
        : svg("polyline", { points: [at(points, 1), at(points, 2)].join(" ") }),
      svg("polyline", { points: at(points, 0).join(" ") }),
      every(MOST_MARKS).map((index) =>
        mark(number, `translate(${x(index)} ${y(points[index][0])})`),
      ),
    ),
  );
  const columns = indices.map((index) => {
    const rates = series.map(({ name, points }) => {
      const [rate, low, high] = points[index].map(percent);
      return `${name} ${rate} (${low} to ${high})`;
    });
    const box = { x: x(index) - step / 2, y: top, width: step, height: bottom - top };
    return svg(
      "rect",
      { class: "column", ...box, click: choose && (() => choose(index)) },
      svg("title", {}, [named(index), ...rates].join("\n")),
    );
  });
  const label = `Win rate by ${across}`;
  return [
    svg(
      "svg",
      { class: "plot", viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": label },
      axes,
      lines,
      columns,
    ),
    h(
      "div",
      { class: "legend" },
      series.map(({ name }, number) => h("span", {}, sign(styled(number, mark(number))), name)),
    ),
  ];
}
