// A tab in which a game is played. It keeps only the level, the seed and the moves as typed: the
// server replays them, and makes every judgement.
//
// A game's module describes it with {kind, keys, fresh(), openBoard(screen, table)}. `table` has
// `play(move)`, `tell(sentence)`, `say(caption)`, `game()` and, for when the players have changed,
// `goOn()`. The board returns:
//
//   show(position, live)   draws a position. If it is `live`, a person may move
//   perform(turn)          shows a move, and resolves when that is over
//   point(move)            picks out a hint
//   key(event), redraw(), close()
//
// and, if it has them: `controls`, `side`, `figures(position)`, `saved(position)`, `seats()` (the
// name of each seat's player, or "" for a person) and `ending(position, toppled)`.

import { bar, button, count, figure, fill, h } from "../dom.js";
import { verdicts } from "../verdicts.js";
import { newlyGiven, opener, save } from "./files.js";
import { keep, recall } from "./kept.js";
import { hurry } from "./motion.js";
import { ask, onRefusal } from "./server.js";

const newSeed = () => Math.floor(Math.random() * 1e9);

export function openGame(element, { kind, keys, fresh, openBoard }) {
  const kept = `game of ${kind}`;
  // `toppled` is the engine's word, which the rules cannot tell from the moves.
  let game = recall(kept) ?? { case: fresh(), seed: newSeed(), moves: [], toppled: false };
  let [position, last] = [null, null]; // `last` is the turn that led to the position.
  let [busy, era] = [false, 0]; // An answer from an earlier era is for a game that is gone.

  const notes = h("p", { class: "notice small", role: "status" });
  const scores = h("section", { class: "card scoreboard", "aria-label": "The game" });
  const caption = h("p", { class: "caption" });
  const cards = h("div", { class: "cards" });
  const screen = h("div", {
    class: "screen",
    tabindex: 0,
    role: "application",
    "aria-label": "The board",
    "aria-describedby": "keys",
    pointerdown: hurry,
  });
  const say = (text) => (caption.textContent = text);
  const board = openBoard(screen, { play: (move) => act({ move }), tell, say, game: soFar, goOn });
  const saving = (get) => () => save(get()).catch(onRefusal(tell));
  const buttons = {
    undo: button("Undo", undo),
    hint: button("Hint", hint),
    again: button("Watch again", watchAgain),
    position: button(
      "Save position",
      saving(() => board.saved?.(position) ?? position.case),
    ),
    move: button(
      "Save last move",
      saving(() => last.replays.at(-1).scenario),
    ),
  };

  element.classList.add("game");
  fill(
    element,
    bar(
      "Level",
      button("New game", () => begin(fresh())),
      button("Restart", () => begin(game.case)),
      opener(element, [kind], begin, tell),
      board.controls,
    ),
    scores,
    h(
      "div",
      { class: "case-body" },
      h(
        "section",
        { class: "card theatre", "aria-label": "Play" },
        screen,
        notes,
        caption,
        bar("Moves", Object.values(buttons)),
        h("p", { id: "keys", class: "quiet small" }, `${keys} h asks for a hint, and u undoes.`),
      ),
      h("div", { class: "beside" }, board.side, cards),
    ),
  );

  function soFar({ case: level, seed, moves } = game) {
    return { kind, case: level, seed, moves };
  }

  function tell(sentence = "") {
    notes.textContent = sentence;
  }

  const isOver = () => position.over || game.toppled;
  const playerAt = (seat) => board.seats?.()[seat] ?? "";
  const isLive = () => Boolean(position) && !busy && !isOver() && !playerAt(position.seat);

  function update() {
    element.setAttribute("aria-busy", busy);
    const usable = { undo: game.moves.length, again: game.moves.length && !busy };
    Object.assign(usable, { hint: isLive(), position, move: last });
    // Not `disabled`, which would throw the keyboard's focus out.
    for (const [name, each] of Object.entries(buttons))
      each.setAttribute("aria-disabled", !usable[name]);
    if (position)
      fill(scores, h("dl", {}, figures()), h("p", { class: "outcome", role: "status" }, outcome()));
  }

  function figures() {
    const { score, moves_left: left, unmet, goal } = position.standing;
    const own = board.figures?.(position) ?? [];
    return [
      left === null ? figure("Moves", count(game.moves.length)) : figure("Score", count(score)),
      left !== null && figure("Moves left", count(left)),
      Object.keys(goal).map((name) =>
        figure(`Goal: ${name}`, unmet[name] ? count(unmet[name]) : "✓", unmet[name] && " to go"),
      ),
      own.map(([name, value]) => figure(name, value)),
    ];
  }

  function outcome() {
    if (!isOver()) return "";
    if (board.ending) return board.ending(position, game.toppled);
    const stuck = position.stuck ? " There is no move left to make." : "";
    const result = position.winner === null ? "You lost." : "You won.";
    return `${position.can_be_won ? result : "Game over."}${stuck}`;
  }

  /** Run `work(stale)` as the one thing that goes on. */
  async function exclusively(doing, work) {
    const mine = ++era;
    hurry();
    busy = true;
    say(doing);
    if (position) board.show(position, false);
    update();
    let failed = false;
    await work(() => mine !== era).catch(
      onRefusal((why) => {
        failed = true;
        if (mine === era) tell(why);
      }),
    );
    if (mine !== era) return;
    busy = false;
    say("");
    if (position) board.show(position, isLive());
    update();
    if (!failed) goOn();
  }

  function goOn() {
    if (!position || busy) return;
    const player = !isOver() && playerAt(position.seat);
    if (player) return act({ player });
    board.show(position, isLive());
    update();
  }

  function adopt(next, reached) {
    [game, position] = [next, reached];
    keep(kept, game);
  }

  function load(next) {
    return exclusively("Setting up. Only the first game ever takes long.", async (stale) => {
      const reached = await ask("position", soFar(next));
      if (stale()) return;
      last = null;
      fill(cards);
      adopt(next, reached);
    });
  }

  function begin(level, sentences = []) {
    tell([level?.description, ...sentences].filter(Boolean).join(" "));
    return load({ case: level, seed: newSeed(), moves: [], toppled: false });
  }

  function act(choice) {
    if (choice.move && !isLive()) return;
    if (choice.move) tell();
    const doing = choice.player ? `${choice.player} is thinking…` : "The engine is running…";
    return exclusively(doing, async (stale) => {
      const turn = await ask("turn", { ...soFar(), ...choice });
      if (stale()) return;
      // Kept at once, so that a reload during the replay loses nothing.
      const next = { ...game, moves: [...game.moves, turn.move], toppled: turn.toppled };
      adopt(next, turn.position);
      await perform(turn, stale);
    });
  }

  async function perform(turn, stale) {
    fill(cards);
    await board.perform(turn);
    if (stale()) return;
    [position, last] = [turn.position, turn];
    const judged = turn.replays.at(-1);
    fill(cards, h("h2", {}, `The last move: ${turn.words}`), verdicts(judged.status, judged));
  }

  function watchAgain() {
    if (busy || !game.moves.length) return;
    const before = soFar({ ...game, moves: game.moves.slice(0, -1) });
    exclusively("The engine is running…", async (stale) => {
      const turn = last ?? (await ask("turn", { ...before, move: game.moves.at(-1) }));
      if (!stale()) await perform(turn, stale);
    });
  }

  /** Take back the last move that a person made, and any since. Seats take turns. */
  function undo() {
    const seats = board.seats?.().length ?? 1;
    const made = game.moves.findLastIndex((_, n) => !playerAt(n % seats));
    if (made < 0) return;
    tell();
    load({ ...game, moves: game.moves.slice(0, made), toppled: false });
  }

  async function hint() {
    if (!isLive()) return;
    const mine = era;
    tell("Thinking. Only the first hint ever takes long.");
    const found = await ask("hint", soFar()).catch(onRefusal(tell));
    if (!found || mine !== era) return;
    tell(found.words);
    board.point(found.move);
  }

  function key(event) {
    if (event.target.matches("input, select") || event.altKey) return false;
    const action = event.ctrlKey || event.metaKey ? { z: undo } : { h: hint, u: undo };
    const onBoard = event.target === screen && !event.ctrlKey && !event.metaKey;
    if (onBoard && busy) Object.assign(action, { Enter: hurry, " ": hurry, Escape: hurry });
    action[event.key]?.();
    return Boolean(action[event.key]) || (onBoard && Boolean(position) && board.key(event));
  }

  element.addEventListener(
    "click",
    (event) => event.target.ariaDisabled === "true" && event.stopPropagation(),
    true,
  );
  update();
  newlyGiven([kind])
    .then((given) => (given ? begin(given) : load(game)))
    .then(() => game.toppled && position && element.isConnected && watchAgain())
    .catch(onRefusal(tell));
  return {
    key,
    redraw: () => board.redraw(),
    close() {
      era++;
      hurry();
      board.close();
    },
  };
}
