// The legend of a stack, whose boxes switch the layers of evidence on and off.

import { h, sign, svg } from "../dom.js";

export const layers = { centre: true, polygon: true, forces: true, moves: true }; // Kept between cases.

const SIGNS = {
  centre: () =>
    sign(
      svg("circle", { r: 7, fill: "var(--card)", stroke: "var(--ink)", "stroke-width": 1.5 }),
      svg("path", { d: "M0 0h7a7 7 0 0 1-7 7zM0 0h-7a7 7 0 0 1 7-7z", fill: "var(--ink)" }),
    ),
  polygon: () =>
    sign(
      svg("path", {
        d: "M-5-5h14l-4 10h-14z",
        fill: "var(--good-wash)",
        stroke: "var(--good)",
        "stroke-width": 2,
      }),
    ),
  forces: () =>
    sign(
      svg("rect", { x: -9, y: -9, width: 18, height: 18, rx: 2, fill: "var(--block)" }),
      svg("path", {
        d: "M0 7V-6M-4-1L0-6L4-1",
        fill: "none",
        stroke: "var(--force)",
        "stroke-width": 2.5,
      }),
    ),
  push: () =>
    sign(
      svg("path", {
        d: "M-9 0H8M3-5L8 0L3 5",
        fill: "none",
        stroke: "var(--ink)",
        "stroke-width": 3,
      }),
    ),
  block: (colour) =>
    sign(svg("rect", { x: -9, y: -6, width: 18, height: 12, rx: 2, fill: `var(--${colour})` })),
};

/** Return the entries for what `rule` saw. `changed` is called when a layer is switched. */
export function legendOf(drawing, rule, { balance, moves }, changed) {
  const toggle = (layer, by, ...words) => {
    const change = (event) => {
      layers[layer] = event.target.checked;
      changed();
    };
    const source = by !== rule && h("span", { class: "quiet" }, `(from ${by})`);
    const box = h("input", { type: "checkbox", checked: layers[layer], change });
    return h("label", {}, box, words, source);
  };
  const key = (name, text = name) => h("span", {}, SIGNS.block(name), text);
  const { forces, crowded, exact } = drawing;
  const some = crowded && " on the blocks in sight";
  const ways = Object.keys(moves?.blocks ?? {});
  return [
    balance &&
      toggle(
        "centre",
        balance.by,
        SIGNS.centre(),
        `centre of mass${balance.of?.length ? ` of ${balance.of}` : ""}, and plumb line`,
      ),
    balance?.polygon.length && toggle("polygon", balance.by, SIGNS.polygon(), "support polygon"),
    forces.length && toggle("forces", exact, SIGNS.forces(), "contact forces", some),
    moves &&
      toggle(
        "moves",
        moves.by,
        ways.some((how) => how !== "settles") && key("gives-way", "gives way"),
        ways.includes("settles") && key("settles"),
      ),
    drawing.pushes.length && h("span", {}, SIGNS.push(), "applied force"),
    ["fixed", "pulled", "overloaded", "loose"].map((name) => drawing[name].length && key(name)),
    drawing.probed.length && key("pulled", "probed"),
    drawing.groups.length && key("tied-0", "tied together"),
    drawing.deck && key("deck"),
  ];
}
