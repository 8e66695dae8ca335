// The front of a page of graded levels: difficulty over the levels, and against the moves allowed.

import { report } from "./data.js";
import { button, counted, fill, h } from "./dom.js";
import { percent, ratePlot } from "./rates.js";

export function front({ levels }) {
  const detail = h("div");
  const picker = h(
    "select",
    { "aria-label": "Level", change: () => show(picker.selectedIndex) },
    levels.map(({ name, grade }, index) =>
      h("option", {}, `${index + 1}. ${name}`, grade && `: ${grade}`),
    ),
  );
  const card = h(
    "section",
    { class: "card" },
    h("h2", {}, "Win rate against the moves allowed"),
    levels.length > 1 && picker,
    detail,
  );
  const show = (index) => {
    picker.selectedIndex = index;
    fill(detail, byMoves(levels[index]));
  };
  const choose = (index) => {
    show(index);
    card.scrollIntoView({ block: "nearest" });
  };
  show(0);
  return [h("div", { class: "pair" }, overLevels(levels, choose), card), table(levels, choose)];
}

const atLimit = (level, player) => player.curve[level.moves - 1];

function overLevels(levels, choose) {
  const series = levels[0].players.map(({ name }, number) => ({
    name,
    points: levels.map((level) => atLimit(level, level.players[number])),
  }));
  const games = counted(levels[0].players[0].games, "game");
  return h(
    "section",
    { class: "card" },
    h("h2", {}, "Difficulty over the levels"),
    h("p", { class: "quiet small" }, `Lower is harder. ${games} each, with 95% intervals.`),
    ratePlot(series, { across: "level", named: (index) => levels[index].name, choose }),
  );
}

function byMoves(level) {
  const series = level.players.map(({ name, curve }) => ({ name, points: curve }));
  const named = (index) => counted(index + 1, "move");
  return [
    ratePlot(series, { across: "moves allowed", named, limit: level.moves }),
    level.grade && h("p", {}, "This level is ", h("b", {}, level.grade), "."),
    level.sentences.map((sentence) => h("p", { class: "small" }, sentence)),
    h(
      "p",
      { class: "quiet small" },
      "Past the limit, lost games were played on. Away from it, a player that plans for its last ",
      "moves would do a little better.",
    ),
  ];
}

function table(levels, choose) {
  const heading = (level, index) =>
    h(
      "tr",
      {},
      h(
        "th",
        { scope: "rowgroup", colspan: 4 },
        button(`${index + 1}. ${level.name}`, () => choose(index)),
        level.grade && [" ", h("b", { class: "badge unsure" }, level.grade)],
        h("span", { class: "quiet" }, ` ${counted(level.moves, "move")} · `),
        level.first === null
          ? h("span", {}, "not solved")
          : h("a", { href: `#${report.cases[level.first].link}` }, "Watch a win"),
      ),
    );
  const row = (level, player) => {
    const point = atLimit(level, player);
    return h(
      "tr",
      {},
      h("th", { scope: "row" }, player.name),
      h("td", {}, h("b", {}, percent(point[0])), " ", interval(point)),
      h("td", {}, player.spare === null ? "–" : player.spare.toFixed(1)),
      h("td", {}, player.unmet),
    );
  };
  const headings = ["player", "wins (95% interval)", "moves to spare", "most often unmet"];
  return h(
    "section",
    { class: "card" },
    h("h2", {}, "Levels"),
    h("p", { class: "quiet small" }, "Easy, medium and hard go by the ordinary player's wins."),
    h(
      "table",
      { class: "agreement grades" },
      h(
        "tr",
        { class: "quiet small" },
        headings.map((text) => h("td", {}, text)),
      ),
      levels.map((level, index) =>
        h(
          "tbody",
          {},
          heading(level, index),
          level.players.map((player) => row(level, player)),
        ),
      ),
    ),
  );
}

const interval = ([, low, high]) =>
  h("span", { class: "quiet" }, `(${percent(low)} to ${percent(high)})`);
