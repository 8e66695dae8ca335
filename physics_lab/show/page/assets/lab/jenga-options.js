// What the next game of Jenga is to be: its blocks, its height and its players.

import { fill, h } from "../dom.js";
import { complaintOf } from "./fields.js";
import { Refusal } from "./server.js";

export const DEFAULTS = {
  blocks: "real",
  layers: 18,
  real: "tapper",
  perfect: "greedy",
  starts: "0",
};

export const menuOf = (pairs, value) =>
  pairs.map(([key, text]) => h("option", { value: key, selected: key === value }, text));

/** `table()` gives the table, once there is one. */
export function openOptions(options, table) {
  let mode = options.blocks; // Of the game that is on. Each has its own opponent.
  const select = (label, name, pairs, then) => {
    const change = ({ target }) => {
      options[name ?? mode] = target.value;
      then();
    };
    return h("select", { "aria-label": label, change }, menuOf(pairs, options[name]));
  };
  const later = () => table().tell("That is for the next game.");
  const kinds = [
    ["real", "Real blocks"],
    ["perfect", "Perfect blocks"],
  ];
  const orders = [
    ["0", "You move first"],
    ["1", "You move second"],
  ];
  const blocks = select("Blocks", "blocks", kinds, () =>
    table().game().moves.length ? later() : table().deal(),
  );
  const against = select("Against", null, [], () => table().reseat());
  const starts = select("Who starts", "starts", orders, () => table().reseat());
  const change = () => {
    if (!layers.checkValidity()) return table().refuse(complaintOf(layers, "Layers"));
    options.layers = +layers.value;
  };
  const layers = h("input", {
    type: "number",
    min: 2,
    max: 30,
    required: true,
    value: options.layers,
    change,
  });

  return {
    controls: [blocks, h("label", { class: "step" }, "Layers ", layers), against, starts],
    fresh() {
      if (!layers.checkValidity()) throw new Refusal(complaintOf(layers, "Layers"));
      const real = { preset: "real", spread: 0.1, seed: Math.floor(Math.random() * 1e9) };
      return {
        kind: "jenga",
        layers: `${options.layers} full`,
        ...(options.blocks === "real" && real),
      };
    },
    /** Offer the players of this kind of game, and return who would sit where. */
    seats({ real, players }) {
      mode = real ? "real" : "perfect";
      const all = [["", "a person"], ...players.map((name) => [name, name])];
      fill(
        against,
        menuOf(
          all.map(([name, text]) => [name, `Against ${text}`]),
          options[mode],
        ),
      );
      return ["", ""].with(1 - options.starts, against.value);
    },
  };
}
