// Analytic margin against simulated drift. Where rule and engine agree, the points form a step.

import { report } from "./data.js";
import { clamp, counted, h, mix, sign, svg, svgText } from "./dom.js";

const LEAST_DRIFT = 1e-5; // Block widths. Drift is reported to this, and the axis starts here.
const MARKS = {
  stands: "M-5 0a5 5 0 1 0 10 0a5 5 0 1 0-10 0",
  falls: "M-6-4.5h12L0 6z",
  settles: "M-5.5 2a5.5 5.5 0 0 1 11 0v2h-11z",
  marginal: "M-4.5-4.5h9v9h-9z",
  wrong: "M0-8L8 0L0 8L-8 0z",
};

export function marginPlot() {
  const rows = report.cases.filter((row) => row.point);
  if (!rows.length) return null;
  const shapeOf = (row) => {
    if (row.wrong.includes(report.kinds[row.kind].exact)) return "wrong";
    return row.verdict in MARKS ? row.verdict : "marginal";
  };
  const mark = (shape, transform) =>
    svg("path", { class: `mark ${shape}`, d: MARKS[shape], transform });

  const [width, height] = innerWidth < 600 ? [340, 300] : [560, 400];
  const [left, right, top, bottom] = [66, width - 14, 24, height - 44];
  // A square-root axis opens up the margins near 0, which are the ones that matter.
  const reach = clamp(
    rows.reduce((most, row) => Math.max(most, Math.abs(row.point[0])), 0),
    0.5,
    2,
  );
  const root = (margin) => Math.sign(margin) * Math.sqrt(Math.min(Math.abs(margin) / reach, 1));
  const x = (margin) => mix(left, right, 0.5 + 0.48 * root(margin));
  const decades = -Math.log10(LEAST_DRIFT);
  const rise = (drift) => clamp(Math.log10(drift / LEAST_DRIFT) / decades, 0, 1);
  const y = (drift) => mix(bottom - 10, top, rise(drift));

  const ticks = width < 400 ? [-1, -0.2, 0, 0.2, 1] : [-2, -1, -0.5, -0.1, 0, 0.1, 0.5, 1, 2];
  const axes = [
    svg("rect", { class: "wash", x: left, y: top, width: x(0) - left, height: bottom - top }),
    [1e-5, 1e-4, 1e-3, 0.01, 0.1, 1].map((drift) => [
      svg("line", { class: "rule", x1: left, x2: right, y1: y(drift), y2: y(drift) }),
      svgText(
        { x: left - 5, y: y(drift) + 4, "text-anchor": "end" },
        drift > LEAST_DRIFT ? `${drift}` : "≈ 0",
      ),
    ]),
    ticks
      .filter((margin) => Math.abs(margin) <= reach)
      .map((margin) => svgText({ x: x(margin), y: bottom + 17 }, `${margin}`.replace("-", "−"))),
    svg("line", { class: "zero", x1: x(0), x2: x(0), y1: top, y2: bottom }),
    svgText({ x: (left + x(0)) / 2, y: 14 }, "rule: falls"),
    svgText({ x: (right + x(0)) / 2, y: 14 }, "rule: stands"),
    svgText({ x: x(0), y: height - 6 }, "margin by the exact rule"),
    svgText(
      { transform: `translate(12 ${(top + bottom) / 2}) rotate(-90)` },
      "drift in the engine",
    ),
  ];
  // The list is the keyboard's way to the same cases. Disagreements go last, to lie on top.
  const points = rows
    .toSorted((a, b) => (shapeOf(a) === "wrong") - (shapeOf(b) === "wrong"))
    .map((row) => {
      const [margin, drift] = row.point;
      return svg(
        "a",
        { href: `#${row.link}`, tabindex: -1 },
        svg("title", {}, `${row.name}: margin ${margin}, drift ${drift}`),
        mark(shapeOf(row), `translate(${x(margin).toFixed(1)} ${y(drift).toFixed(1)})`),
      );
    });

  const used = new Set(rows.map(shapeOf));
  const names = {
    stands: "stands",
    falls: "falls",
    settles: "settles",
    marginal: "undecided",
    wrong: "rule and engine differ",
  };
  const label = `Margin against drift, for ${counted(rows.length, "stack")}`;
  return h(
    "section",
    { class: "card" },
    h("h2", {}, "Margin against drift"),
    h(
      "p",
      { class: "quiet small" },
      "A point for each stack that has a margin, in block widths. Stacks with room to spare should ",
      "keep still, and the rest should move. A run ends as soon as the fall is plain.",
    ),
    svg(
      "svg",
      { class: "plot", viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": label },
      axes,
      points,
    ),
    h(
      "div",
      { class: "legend" },
      Object.keys(MARKS)
        .filter((s) => used.has(s))
        .map((s) => h("span", {}, sign(mark(s)), names[s])),
    ),
  );
}
