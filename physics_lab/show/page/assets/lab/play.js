// A tab in which a game is played. It keeps only the level, the seed and the moves as typed: the
// server replays them, and makes every judgement.
//
// A game's module describes it with {kind, keys, fresh(), openBoard(screen, table)}. `table` has
// `play(move)`, `tell(sentence)`, `refuse(sentence)`, `say(caption)`, `game()`, `deal()` for a new one
// and `reseat()` for other players. The board returns:
//
//   show(position, live, game)   draws a position. If it is `live`, a person may move
//   perform(turn)          shows a move, and resolves when that is over
//   point(move)            picks out a hint
//   key(event), redraw(), close()
//
// and, if it has them: `controls`, `side`, `figures(position)`, `aim()`, `seats(position)` (the name of each
// seat's player, or "" for a person), `ending(position, game)` and `recall(turn)`.

import { bar, button, count, figure, fill, h } from "../dom.js";
import { recall } from "../memory.js";
import { verdicts } from "../verdicts.js";
import { download, opener } from "./files.js";
import { keep } from "./kept.js";
import { openMessage } from "./message.js";
import { hurry } from "./motion.js";
import { ask, onRefusal } from "./server.js";

const DOUBLE_PRESS = 400; // Milliseconds after a move or a skip in which a press does nothing.
const MOST_CHECKPOINTS = 24;
const newSeed = () => Math.floor(Math.random() * 1e9);

/** Name a seat's player for a sentence. */
export function nameAt(seats, seat) {
  return seats.some(Boolean) || seats.length < 2 ? seats[seat] || "You" : `Player ${seat + 1}`;
}

export function openGame(element, { kind, keys, fresh, openBoard }) {
  const closing = new AbortController();
  const { signal } = closing;
  const kept = `${kind} game`;
  // Besides what the server needs: the `seats`, a `log` with the `seat` of each move, the move that
  // is `pending`, and whether the engine has `toppled` a tower, which the rules cannot tell.
  let game = recall(kept);
  let [position, last] = [null, null]; // `last` is the turn that led to the position.
  let [busy, caption, quietAt] = [false, "", 0];
  let news = []; // What came of the latest moves.
  let era = new AbortController(); // Aborted when what is being asked is for a game that is gone.

  const message = openMessage();
  // On a phone, a control may be far under the board.
  const inSight =
    (speak) =>
    (...sentences) => {
      speak(...sentences);
      requestAnimationFrame(() =>
        message.element.parentElement?.scrollIntoView({ block: "nearest" }),
      );
    };
  const [tell, refuse] = [message.tell, message.refuse].map(inSight);
  const scores = h("section", { class: "card scoreboard", "aria-label": "The game" });
  const cards = h("div", { class: "cards" });
  const screen = h("div", {
    class: "screen",
    tabindex: 0,
    role: "application",
    "aria-label": "The board",
    "aria-describedby": "keys",
  });
  skipOnAnyPress();
  const play = (move) => isLive() && act({ move });
  const board = openBoard(screen, { play, tell, refuse, say, game: soFar, reseat, deal });
  const files = opener([kind], (level, notes) => begin(level, 0, notes), { tell, refuse }, signal);
  const buttons = {
    undo: button("Undo", undo),
    hint: button("Hint", hint),
    again: button("Watch again", watchAgain),
    position: button("Save position", () => save({})),
    move: button("Save last move", () => save({ last: true })),
  };

  element.classList.add("game", "workshop");
  fill(
    element,
    h(
      "section",
      { class: "stage", "aria-label": "Play" },
      scores,
      h("div", { class: "card theatre" }, screen, bar("Moves", Object.values(buttons))),
      message.element,
    ),
    h(
      "div",
      { class: "toolbar" },
      bar(
        "Level",
        button("New game", deal),
        button("Restart", () => game && begin(game.case, newSeed())),
        files.controls,
      ),
    ),
    h(
      "div",
      { class: "panel" },
      board.controls && bar("Options", board.controls),
      board.side,
      cards,
      h("p", { id: "keys", class: "quiet small" }, `${keys} h asks for a hint, and u undoes.`),
    ),
  );

  function soFar({ case: level, seed, moves, checkpoints = {} } = game) {
    const useful = Object.entries(checkpoints).filter(([made]) => made <= moves.length);
    return { kind, case: level, seed, moves, checkpoints: Object.fromEntries(useful.slice(-2)) };
  }

  const isOver = () => position.over || Boolean(game.toppled);
  const playerAt = (seat) => game.seats?.[seat] ?? "";
  const isLive = () => Boolean(position) && !busy && !isOver() && !playerAt(position.seat);

  /** While a move is shown, a press on the board cuts that short, and the board never hears of it. */
  function skipOnAnyPress() {
    let skipping = false;
    for (const type of ["pointerdown", "pointerup"])
      screen.addEventListener(
        type,
        (event) => {
          if (event.target.closest("button")) return;
          if (type === "pointerdown" && (skipping = busy)) skip();
          if (skipping) event.stopImmediatePropagation();
        },
        true,
      );
  }

  function skip() {
    if (hurry()) quietAt = performance.now() + DOUBLE_PRESS;
  }

  function say(text) {
    caption = text;
    message.stand(
      [position && !busy && isOver() && outcome(), "outcome"],
      [caption, "caption"],
      ...news.toReversed().map((text) => [text]),
    );
  }

  function update() {
    element.setAttribute("aria-busy", busy);
    const usable = {
      undo: game?.moves.length,
      again: last && !busy,
      hint: isLive(),
      position,
      move: game?.moves.length,
    };
    // Not `disabled`, which would throw the keyboard's focus out.
    for (const [name, each] of Object.entries(buttons))
      each.setAttribute("aria-disabled", !usable[name]);
    if (position) fill(scores, h("dl", {}, figures()));
    say(caption);
  }

  function figures() {
    const { score, moves_left: left, unmet, goal } = position.standing;
    const own = board.figures?.(position, game) ?? [];
    return [
      figure(left === null ? "Moves" : "Score", count(position.played ?? score)),
      left !== null && figure("Moves left", count(left)),
      position.stars !== null && figure("Stars", "★".repeat(position.stars) || "none"),
      own.map(([name, value]) => figure(name, value)),
      Object.keys(goal).map((name) =>
        figure(`Goal: ${name}`, unmet[name] ? count(unmet[name]) : "✓", unmet[name] && " to go"),
      ),
    ];
  }

  const outcome = () => board.ending?.(position, game) ?? position.ending;

  /** Run `work(wanted)` as the one thing that goes on. */
  async function exclusively(doing, lead, work) {
    era.abort();
    const wanted = (era = new AbortController()).signal;
    hurry();
    [busy, caption] = [true, doing];
    if (position) board.show(position, false, game);
    update();
    const refusal = await work(wanted).catch(onRefusal((why) => why, lead));
    if (refusal && !wanted.aborted) refuse(refusal);
    else await new Promise((resume) => setTimeout(resume, quietAt - performance.now()));
    if (wanted.aborted) return;
    [busy, caption] = [false, ""];
    if (refusal && game) store({ ...game, pending: null });
    if (position) board.show(position, isLive(), game);
    update();
    if (!refusal) goOn();
    else if (position && !last) recap();
  }

  function goOn() {
    const player = !isOver() && playerAt(position.seat);
    if (game.pending || player) act(game.pending ?? { player });
    else if (!last) recap();
  }

  /** A checkpoint only saves the server from playing the moves again, so most can go. */
  function store(next, checkpoint) {
    const { moves, log = [], checkpoints = {} } = next;
    const isWorthKeeping = (made) =>
      made <= moves.length &&
      (made >= moves.length - 1 || log[made - 1]?.seat !== log[made]?.seat || !+made);
    const all = { ...checkpoints, ...(checkpoint && { [moves.length]: checkpoint }) };
    const chosen = Object.entries(all).filter(([made]) => isWorthKeeping(made));
    const few = Object.fromEntries(chosen.slice(-MOST_CHECKPOINTS));
    keep(kept, (game = { ...next, log: log.slice(0, moves.length), checkpoints: few }));
  }

  function load(next, told = []) {
    return exclusively(
      "Setting up. The first game ever waits for the compiler.",
      "Not opened",
      async (wanted) => {
        const reached = await ask("position", soFar(next), wanted);
        [position, last, news] = [reached, null, []];
        fill(cards);
        // A case may say that its tower has fallen, or which block is being pulled from it.
        store(
          {
            toppled: reached.toppled,
            pending: reached.pending,
            seats: board.seats?.(reached),
            ...next,
          },
          reached.checkpoint,
        );
        tell(...(isOver() ? [] : told)); // A saved ending describes itself, as the outcome does.
      },
    );
  }

  /** With seed 0, a saved position goes on as it would have. */
  function begin(level, seed, notes = []) {
    return load({ case: level, seed, moves: [] }, [level?.description, ...notes]);
  }

  function deal() {
    files.cancel();
    try {
      begin(fresh(), newSeed());
    } catch (error) {
      onRefusal(refuse, "No new game")(error);
    }
  }

  /** A game keeps its players once it has begun, so that its outcome stays true. */
  function reseat() {
    if (!position || game.moves.length || isOver()) return tell("That is for the next game.");
    load({ ...game, seats: board.seats(position) });
  }

  /** The move is kept before it is asked for, so that a reload or another tab does not lose it. */
  function act(choice) {
    store({ ...game, pending: choice });
    if (choice.move) tell();
    if (choice.move) news = [];
    quietAt = performance.now() + DOUBLE_PRESS;
    const doing = choice.player ? `${choice.player} is thinking…` : "The engine is running…";
    return exclusively(doing, "Not played", async (wanted) => {
      const turn = await ask("turn", { ...soFar(), ...choice }, wanted);
      const { seat, scores: tally, toppled } = turn;
      const log = [...game.log, ...turn.moves.map((_, n) => (n ? { seat } : { seat, tally }))];
      store(
        { ...game, moves: [...game.moves, ...turn.moves], log, toppled, pending: null },
        turn.position.checkpoint,
      );
      [position, last] = [turn.position, turn];
      fill(cards);
      await board.perform(turn);
      if (wanted.aborted) return;
      showLast();
      news = [...(choice.move ? [] : news.slice(-1)), toldOf(turn)];
    });
  }

  const toldOf = ({ seat, words, outcome }) =>
    outcome && `${nameAt(game.seats, seat)}: ${words}. ${outcome}`;

  function showLast() {
    const judged = last.replays.at(-1);
    const by = game.seats ? `, by ${nameAt(game.seats, last.seat).replace(/^You$/, "you")}` : "";
    const title = last.words ? `The last move${by}: ${last.words}` : "The tower as it is";
    fill(cards, h("h2", {}, title), verdicts(judged.status, judged));
  }

  /** Get the last move's verdicts back, while the game goes on. */
  async function recap() {
    const { turn } = (await ask("recap", soFar(), era.signal).catch(onRefusal(refuse))) ?? {};
    if (!turn) return;
    [last, news] = [{ ...turn, position }, [toldOf(turn)]];
    showLast();
    if (isOver()) board.recall?.(last);
    update();
  }

  function watchAgain() {
    exclusively("", "Error", async () => void (await board.perform(last)));
  }

  /** Take back the last move that a person made, and any since. */
  function undo() {
    if (!position) return;
    const made = game.log.findLastIndex(({ seat }) => !playerAt(seat));
    if (made < 0) return refuse("You have made no move to take back.");
    store({ ...game, moves: game.moves.slice(0, made), toppled: false, pending: null });
    load(game);
  }

  async function hint() {
    if (!isLive()) return;
    tell("Thinking. The first hint ever waits for the compiler.");
    const found = await ask("hint", soFar(), era.signal).catch(onRefusal(refuse, "No hint"));
    if (!found) return;
    tell(found.words);
    board.point(found.move);
  }

  async function save(options) {
    try {
      const description = isOver() && !options.last ? outcome() : "";
      const request = {
        ...soFar(),
        ...options,
        aim: board.aim?.(),
        toppled: Boolean(game.toppled),
        description,
      };
      tell("Saving…");
      tell(...(await download("saved", request)));
    } catch (error) {
      onRefusal(refuse, "Not saved")(error);
    }
  }

  function key(event) {
    if (event.target.matches("input, select") || event.altKey) return false;
    const action = event.ctrlKey || event.metaKey ? { z: undo } : { h: hint, u: undo };
    const onBoard = event.target === screen && !event.ctrlKey && !event.metaKey;
    if (onBoard && busy && !["Tab", "Shift", "u"].includes(event.key)) {
      skip();
      return !/^F\d/.test(event.key);
    }
    if (event.repeat && ["Enter", " ", "u"].includes(event.key)) return onBoard;
    action[event.key]?.();
    return Boolean(action[event.key]) || (onBoard && Boolean(position) && board.key(event));
  }

  element.addEventListener(
    "click",
    (event) => event.target.ariaDisabled === "true" && event.stopPropagation(),
    true,
  );
  update();
  files.first().then(() => {
    if (position || busy || signal.aborted) return;
    if (!game) return deal();
    load(game);
  });
  return {
    key,
    redraw: () => board.redraw(),
    close() {
      for (const each of [closing, era]) each.abort();
      hurry();
      board.close();
    },
  };
}
