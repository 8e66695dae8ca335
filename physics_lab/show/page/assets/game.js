// Played games. Each move is a case, and `report.games` has how the game stood around it.

import { report } from "./data.js";
import { count, figure, h } from "./dom.js";
import { listOf } from "./verdicts.js";

const MOST_LISTED = 200;

const moveOf = (game, number) => report.cases[game.first + number - 1];
const linkTo = (game, number) => `#${moveOf(game, number).link}`;

const gameOf = (row) => report.games.findLast(({ first }) => first <= row.index);

/** Return how the game of a move ended, if it is one. `watch(row)` plays a case. */
export function ending(row, watch) {
  const game = gameOf(row);
  if (!game) return null;
  const isLast = row === moveOf(game, game.scores.length - 1);
  const sentences = h("p", { class: "outcome bar-of-controls" }, outcome(game, watch));
  return h("section", { class: "card answer" }, sentences, isLast && summaryOf(game));
}

/** Return the state of the game after this move, if it is one. */
export function scoreboard(row) {
  const game = gameOf(row);
  if (!game) return null;
  const { scores, moves_left: left, unmet } = game;
  const number = row.index - game.first + 1;
  const gain = scores[number] - scores[number - 1];
  const goals = Object.entries(unmet).map(([name, needs]) => {
    const [max, value] = [needs[0], Math.max(needs[0] - needs[number], 0)];
    const bar = h("progress", { max, value, "aria-hidden": "true" });
    return figure(`Goal: ${name}`, count(value), ` of ${count(max)}`, value === max && " ✓", bar);
  });
  return h(
    "section",
    { class: "card scoreboard", "aria-label": "The game after this move" },
    h(
      "dl",
      {},
      figure("After move", count(number), ` of ${count(scores.length - 1)}`),
      figure(
        "Score",
        count(scores[number]),
        gain > 0 && h("span", { class: "quiet" }, ` +${count(gain)}`),
      ),
      left[number] !== null && figure("Moves left", count(left[number])),
      goals,
    ),
    runningScore(game, number),
  );
}

/** A bar for each move, as high as the score after it. The keyboard has n and p for the same. */
function runningScore(game, current) {
  const most = Math.max(1, ...game.scores);
  const bar = (score, number) =>
    h(
      "a",
      {
        href: linkTo(game, number),
        title: `Move ${number}: score ${count(score)}`,
        class: number === game.lost && "lost",
        "aria-current": number === current && "step",
        tabindex: -1,
      },
      h("i", { style: `height: ${(100 * score) / most}%` }),
    );
  const bars = game.scores.slice(1).map((score, n) => bar(score, n + 1));
  return h("div", { class: "moves", role: "group", "aria-label": "The running score" }, bars);
}

const summaryOf = ({ summary }) =>
  summary.length && h("div", { class: "summary small" }, listOf(summary));

function outcome(game, watch) {
  return game.outcome.map(({ text, move, action }) => [
    h("span", {}, text),
    move &&
      h(
        "a",
        { class: "button", href: linkTo(game, move), click: () => watch(moveOf(game, move)) },
        action,
      ),
  ]);
}

export function listOfGames() {
  const line = (game) =>
    h(
      "tr",
      {},
      h(
        "td",
        {},
        h(
          game.scores.length > 1 ? "a" : "span",
          { href: game.scores.length > 1 && linkTo(game, 1) },
          game.name,
        ),
      ),
      h(
        "td",
        {},
        game.outcome.map(({ text, move, action }) => [
          `${text} `,
          move && [h("a", { href: linkTo(game, move) }, action), " "],
        ]),
        summaryOf(game),
      ),
    );
  const more = report.games.length - MOST_LISTED;
  return h(
    "section",
    { class: "card" },
    h("h2", {}, "Games"),
    h("table", { class: "games" }, report.games.slice(0, MOST_LISTED).map(line)),
    more > 0 && h("p", { class: "quiet small" }, `The moves of ${count(more)} more are below.`),
  );
}
