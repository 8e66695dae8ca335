// The tab in which Jenga is played.

import { chooser, fill, h } from "../dom.js";
import { isTap, placeIn } from "../pointer.js";
import { keep, recall } from "./kept.js";
import { openGame } from "./play.js";
import { ask, onRefusal } from "./server.js";
import { openTower } from "./tower.js";

const KEYS =
  "Click a block to pull it, or tap it twice. Drag to turn the view. On the board, the arrows " +
  "choose a block, Enter pulls it, and Shift with an arrow turns the view.";
// For a verdict: its mark, and the colour of its block.
const SIGNS = { stands: ["✓", "settles"], falls: ["✗", "gives-way"], other: ["≈", "unsure"] };

export function open(element) {
  const options = recall("jenga options") ?? { layers: 9, against: "greedy", starts: "0" };
  const fresh = () => ({ kind: "jenga", layers: `${options.layers} full` });
  const openBoard = (screen, table) => board(screen, table, options);
  return openGame(element, { kind: "jenga", keys: KEYS, fresh, openBoard });
}

function board(screen, table, options) {
  const tower = openTower(screen);
  const card = h("p", { class: "card block-card", role: "status", hidden: true });
  screen.append(card);
  let [position, live, chosen] = [null, false, null];
  let [opinions, rule, askedAbout] = [null, null, null];
  let performed = null; // The position that the last replay ended in. A fall stays on the screen.

  const option = (name, control) => {
    control.addEventListener("change", () => {
      if (!control.checkValidity()) return;
      keep("jenga options", Object.assign(options, { [name]: control.value }));
      table.goOn();
    });
    return control;
  };
  const menu = (pairs, value) =>
    h(
      "select",
      {},
      pairs.map(([key, text]) => h("option", { value: key, selected: key === value }, text)),
    );
  const against = option("against", menu([[options.against, options.against || "a person"]]));
  const starts = option(
    "starts",
    menu(
      [
        ["0", "You move first"],
        ["1", "You move second"],
      ],
      options.starts,
    ),
  );
  starts.ariaLabel = "Who starts";
  const size = { type: "number", min: 2, max: 30, required: true, value: options.layers };
  const controls = [
    h("label", { class: "step" }, "Layers ", option("layers", h("input", size))),
    h("label", {}, "Against ", against),
    starts,
  ];

  const slot = menu([["", "the best slot"], ...[..."012"].map((n) => [n, `slot ${n}`])], "");
  const overlay = h("input", { type: "checkbox", change: () => askRules() });
  const [rules, grid] = [
    h("div"),
    h("div", { class: "tower", role: "group", "aria-label": "Blocks" }),
  ];
  const side = h(
    "section",
    { class: "card answer" },
    h("label", {}, overlay, " What the rules think of each block"),
    rules,
    grid,
    h("label", { class: "chips" }, "Lay it in ", slot),
  );

  const typed = (block) => position.blocks[block].at.join(" ");
  const verdictOn = (block, by = rule) => overlay.checked && opinions?.rules[by][typed(block)];
  const signOf = (verdict) => SIGNS[verdict?.split?.(/\W/)[0]] ?? SIGNS.other;
  const nameOf = (block) => position.drawing.names[block];

  function pull(block) {
    if (live && block !== null) table.play(`${typed(block)} ${slot.value}`.trim());
  }

  function choose(block) {
    if (!live || block === chosen) return;
    chosen = block;
    paint();
  }

  function paint() {
    card.hidden = !live || chosen === null;
    if (!live) return;
    const painted = position.blocks.map((_, n) => (verdictOn(n) ? signOf(verdictOn(n))[1] : null));
    tower.paint(painted, chosen);
    if (card.hidden) return;
    const said = Object.keys(opinions?.rules ?? {}).filter((by) => verdictOn(chosen, by));
    const facts = said.map((by) => `${by}: ${verdictOn(chosen, by)}`).join(" · ");
    fill(
      card,
      h("b", {}, nameOf(chosen)),
      position.blocks[chosen].free ? facts : "It may not be taken.",
    );
  }

  /** The tower as a table of buttons, top level first. It bears the overlay's marks. */
  function listBlocks() {
    const focused = grid.contains(document.activeElement);
    const top = position.blocks.at(-1)?.at[0] ?? 0;
    const buttons = position.blocks.map(({ at: [level, index], free }, block) => {
      const verdict = verdictOn(block);
      const [mark, colour] = verdict ? signOf(verdict) : [""];
      const attributes = {
        type: "button",
        class: colour,
        style: `grid-area: ${top - level + 1} / ${index + 2}`,
        tabindex: -1,
        disabled: !free,
        "aria-label": `${nameOf(block)}${verdict ? `: ${verdict}` : ""}`,
        click: () => pull(block),
        pointermove: () => choose(block),
      };
      return h("button", attributes, mark);
    });
    const number = (_, n) => h("span", { style: `grid-area: ${top - n + 1} / 1` }, `${n}`);
    fill(grid, Array.from({ length: top + 1 }, number), buttons);
    if (focused) screen.focus({ preventScroll: true });
  }

  async function askRules() {
    const about = position;
    if (overlay.checked && live && askedAbout !== about) {
      askedAbout = about;
      fill(rules, h("p", { class: "quiet small" }, "Asking the rules…"));
      const found = await ask("opinions", table.game()).catch(onRefusal(table.tell));
      if (about !== position) return;
      [opinions, askedAbout] = found ? [found, about] : [null, null];
    }
    if (opinions) rule ??= opinions.exact;
    const names = Object.keys(opinions?.rules ?? {}).map((name) => [name, name]);
    const pick = (name) => {
      rule = name;
      listBlocks();
      paint();
    };
    const legend = h(
      "p",
      { class: "quiet small" },
      "If it is played: ✓ stands, ✗ falls, ≈ neither.",
    );
    fill(rules, overlay.checked && opinions && [chooser("Rule", names, rule, pick), legend]);
    if (position) pick(rule);
  }

  let down = null;
  const blockUnder = (event) =>
    event.target.matches("canvas") ? tower.blockAt(placeIn(screen, event)) : null;
  screen.addEventListener("pointerdown", (event) => (down = live && !event.button ? event : null));
  screen.addEventListener("pointermove", (event) => {
    if (live && event.pointerType === "mouse" && !event.buttons) choose(blockUnder(event));
  });
  screen.addEventListener("pointerup", (event) => {
    if (!down || !isTap(down, event)) return;
    const block = blockUnder(down);
    if (event.pointerType === "mouse" || block === chosen) pull(block);
    else choose(block);
  });
  Object.assign(screen, { pixelOf: tower.pixelOf, poses: tower.poses }); // For scripts.

  function key(event) {
    if (tower.key(event)) return true;
    const { length } = position.blocks;
    const [level, index] = position.blocks[chosen]?.at ?? [-1, 1];
    const toLevel = (step) => {
      const apart = (block) => Math.abs(position.blocks[block].at[1] - index);
      const there = [...position.blocks.keys()].filter(
        (n) => position.blocks[n].at[0] === level + step,
      );
      choose(there.sort((a, b) => apart(a) - apart(b))[0] ?? chosen ?? 0);
    };
    const action = {
      ArrowUp: () => toLevel(1),
      ArrowDown: () => toLevel(-1),
      ArrowRight: () => choose(((chosen ?? -1) + 1) % length),
      ArrowLeft: () => choose(((chosen ?? 0) + length - 1) % length),
      Enter: () => pull(chosen),
      " ": () => pull(chosen),
      Escape: () => choose(null),
    }[event.key];
    action?.();
    return Boolean(action);
  }

  const seats = () => ["", ""].with(1 - options.starts, options.against);
  const nameAt = (seat) => (options.against ? seats()[seat] || "You" : `Player ${seat + 1}`);

  function ending({ seat, winner, blocks }, toppled) {
    if (!toppled && winner === null) return "This tower does not stand. Open another.";
    const won = nameAt(toppled ? seat : winner);
    const why = toppled
      ? "The tower fell."
      : winner === seat && blocks.length
        ? "By the rules that move loses, though the engine did not see the tower fall."
        : "There is no block left to take.";
    return `${why} ${won} ${won === "You" ? "win" : "wins"}.`;
  }

  return {
    controls,
    side,
    seats,
    ending,
    key,
    figures: ({ seat, over }) => (over || !live ? [] : [["To move", nameAt(seat)]]),
    show(next, isLive) {
      if (next !== position) {
        [opinions, chosen] = [null, null];
        if (next !== performed) tower.take(next.drawing);
        const players = [["", "a person"], ...next.players.map((name) => [name, name])];
        if (against.length < 2) against.replaceChildren(...menu(players, options.against).children);
        against.value = options.against;
      }
      [position, live] = [next, isLive];
      tower.paint({}, null);
      askRules();
    },
    async perform(turn) {
      const before = position;
      const isWanted = () => position === before && screen.isConnected;
      performed = turn.position;
      await tower.perform(turn.replays, table.say, isWanted);
      if (!isWanted() && screen.isConnected) tower.take(position.drawing);
    },
    point(move) {
      const [level, index, place] = move.split(" ");
      choose(position.blocks.findIndex(({ at }) => `${at}` === `${level},${index}`));
      if (slot.value) slot.value = place;
    },
    redraw: tower.redraw,
    close: tower.close,
  };
}
