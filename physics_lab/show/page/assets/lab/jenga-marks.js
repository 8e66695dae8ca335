// What a tower's blocks are marked with. Each kind of marks has `controls`, `show(position, game)`,
// and `of(block)`, which gives a block's `mark`, `colour` and `words`.

import { chooser, count, fill, h } from "../dom.js";
import { ask, onRefusal } from "./server.js";

const SIGNS = { stands: ["✓", "settles"], falls: ["✗", "gives-way"], other: ["≈", "unsure"] };
const LOAD_COLOURS = [
  [20, "load-3"],
  [8, "load-2"],
  [0.05, "load-1"],
  [0, "loose"],
];
const small = (text) => h("p", { class: "quiet small" }, text);

function switchOf(label, options, name, changed) {
  const change = ({ target }) => {
    options[name] = target.checked;
    changed();
  };
  return h(
    "label",
    {},
    h("input", { type: "checkbox", checked: options[name], change }),
    ` ${label}`,
  );
}

/** For perfect blocks: what each rule expects if a block is played. */
export function opinionMarks(table, options, changed) {
  const rules = h("div");
  let [position, opinions, rule, asking] = [null, null, null, null];

  async function askRules() {
    asking?.abort();
    fill(rules, options.opinions && !opinions && small("Asking the rules…"));
    changed();
    if (!options.opinions || position.over) return fill(rules);
    asking = new AbortController();
    opinions ??= await ask("opinions", table.game(), asking.signal).catch(onRefusal(table.refuse));
    if (!opinions) return;
    const names = Object.keys(opinions.rules).map((name) => [name, name]);
    const picker = chooser("Rule", names, (rule ??= opinions.exact), (name) =>
      changed((rule = name)),
    );
    fill(rules, picker, small("If it is played: ✓ stands, ✗ falls, ≈ neither."));
    changed();
  }

  return {
    controls: [
      switchOf("What the rules think of each block", options, "opinions", askRules),
      rules,
    ],
    show(next) {
      [position, opinions] = [next, null];
      askRules();
    },
    of({ at }) {
      const said = (by) => options.opinions && opinions?.rules[by][at.join(" ")];
      if (!said(rule)) return {};
      const [mark, colour] = SIGNS[said(rule).split(/\W/)[0]] ?? SIGNS.other;
      const all = Object.keys(opinions.rules).map((by) => `${by}: ${said(by)}`);
      return { mark, colour, words: said(rule), more: all.join(" · ") };
    },
  };
}

/** For real blocks: what was felt or, at a switch, what each carries. */
export function feelMarks(options, changed) {
  const [legend, scores] = [small(), h("div")];
  const explain = () => {
    legend.textContent = options.loads
      ? "Each block's load by the exact rule, in block weights. The pale ones are loose."
      : "○ gave, ● resisted, ✗ was stuck. In brackets: it was felt in an earlier turn.";
    changed();
  };
  return {
    controls: [switchOf("Show the loads", options, "loads", explain), legend],
    scores,
    show(_, { log }) {
      fill(scores, scoresOf(log));
      explain();
    },
    of({ load, felt }) {
      const [sign, colour, words] = !felt
        ? []
        : felt.stuck
          ? ["✗", "gives-way", "was stuck"]
          : felt.gives
            ? ["○", "settles", "gave"]
            : ["●", "tied-1", "resisted"];
      const feel = felt && (felt.now ? words : `${words} earlier`);
      if (!options.loads || load === null)
        return { mark: felt && (felt.now ? sign : `(${sign})`), colour, words: feel };
      return {
        mark: `${load}`,
        colour: LOAD_COLOURS.find(([least]) => load >= least)[1],
        words: [feel, `carries ${load}`].filter(Boolean).join(", "),
      };
    },
  };
}

/** Add up how often each rule has been right in this game. */
function scoresOf(log) {
  const tallies = log.map(({ tally }) => tally).filter(Boolean);
  if (!tallies.length) return null;
  const sum = (rule, key) => tallies.reduce((all, tally) => all + tally[rule][key], 0);
  const share = (rule, right, asked) =>
    h(
      "td",
      { class: "number" },
      sum(rule, asked) ? `${count(sum(rule, right))} of ${count(sum(rule, asked))}` : "–",
    );
  const row = (rule) =>
    h(
      "tr",
      {},
      h("td", {}, rule),
      share(rule, "blocks_right", "blocks"),
      share(rule, "moves_right", "moves"),
    );
  const headings = ["Loose or not", "Stands or falls"].map((text) =>
    h("th", { class: "number" }, text),
  );
  return h(
    "table",
    { class: "small" },
    h("tr", {}, h("th", {}, "Right so far"), headings),
    Object.keys(tallies[0]).map(row),
  );
}
