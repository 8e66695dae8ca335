// One case: its replay, and the verdicts beside it.

import { NOT_COMPARED, replayed, report } from "./data.js";
import { chooser, count, fill, h, statusBadge } from "./dom.js";
import { scoreboard } from "./game.js";
import { openPlayer } from "./player.js";

let playingOn = false; // Whether the end of one case's replay starts the next, as for a game.
let awaited = null; // The case that is to play as soon as it is opened.
export const stopPlayingOn = () => (playingOn = false);

/** Fill `element` with a case. Returns a function that gives its player, if it has one. */
export function fillCase(element, row, loaded, rows) {
  const theatre = h("section", { class: "card theatre", "aria-label": "Replay" });
  let player = null;
  const watch = (move) => (move === row ? player?.start() : (awaited = move));
  fill(
    element,
    caseNavigation(row, rows, () => player?.start()),
    h(
      "header",
      { class: "heading" },
      h("h1", { tabindex: -1 }, row.name || "(no name)"),
      statusBadge(row.status),
      h("span", { class: "quiet" }, row.kind),
      loaded.description && h("p", { class: "quiet" }, loaded.description),
      report.in_order &&
        !report.front &&
        report.notes.length &&
        h("p", { class: "quiet" }, report.notes.join(" ")),
    ),
    scoreboard(row, watch),
    h("div", { class: "case-body" }, loaded.view && theatre, verdicts(row, loaded)),
  );
  if (!loaded.view) return () => null;
  const ended = () => playingOn && element.querySelector("[rel=next]")?.click();
  const engines = (loaded.drawings ?? []).map(({ engine }, n) => [n, engine]);

  function show(chosen) {
    player?.close();
    fill(theatre);
    const given = { ...loaded.drawings[chosen], rule: loaded.rule };
    player = openPlayer(theatre, loaded.view, given, `Drawing of ${row.name}`, ended);
    if (engines.length < 2) return;
    const again = (n) => show(n).querySelector("[aria-pressed=true]").focus();
    const picker = chooser("Engine", engines, chosen, again);
    picker.prepend(h("span", { class: "quiet small" }, "The replay by"));
    theatre.prepend(picker);
    return picker;
  }

  if (engines.length) show(0);
  if (playingOn || awaited === row) player?.start();
  awaited = null;
  if (!player || (loaded.simulations.length && !replayed.has(row.index))) {
    const missing = player ? "The engine's frames of this case are" : "A drawing of this case is";
    const remedy = "To get them, run physics-lab compare on it, with --html.";
    theatre.append(h("p", { class: "notice small" }, `${missing} not in this page. ${remedy}`));
  }
  return () => player;
}

function caseNavigation(row, rows, start) {
  const change = (event) => {
    playingOn = event.target.checked;
    if (playingOn) start();
  };
  const place = rows.indexOf(row);
  const step = (to, rel, text) =>
    to
      ? h("a", { class: "button", rel, href: `#${to.link}` }, text)
      : h("span", { class: "button" }, text);
  return h(
    "nav",
    { class: "bar-of-controls", "aria-label": "Cases" },
    h("a", { class: "button", href: "#overview" }, "Overview"),
    rows.length > 1 && [
      h("span", { class: "place quiet small" }, `${count(place + 1)} of ${count(rows.length)}`),
      h(
        "label",
        { class: "small" },
        h("input", { type: "checkbox", checked: playingOn, change }),
        " Play on",
      ),
      step(rows[place - 1], "prev", ["←", h("span", { class: "wide" }, " Previous")]),
      step(rows[place + 1], "next", [h("span", { class: "wide" }, "Next "), "→"]),
    ],
  );
}

function verdicts(row, loaded) {
  // A failure's message repeats the reason, which the wrong rule's own card gives.
  const message = loaded.rules.reduce(
    (text, { why }) => (why ? text.replace(why, "") : text),
    loaded.message,
  );
  const rules = loaded.rules.toSorted(
    (a, b) => a.agrees - b.agrees || (b.who === loaded.rule) - (a.who === loaded.rule),
  );
  return h(
    "aside",
    { class: "verdicts", "aria-label": "Verdicts" },
    message && h("p", { class: `notice ${row.status}` }, message),
    loaded.simulations.map((answer) => answerCard(answer, "engine")),
    loaded.summary && h("p", { class: "notice" }, loaded.summary),
    rules.map((answer) => answerCard(answer, answer.agrees ? "" : "wrong")),
    loaded.notes.length &&
      h(
        "section",
        { class: "card answer" },
        h("h2", {}, "Also found"),
        h(
          "ul",
          {},
          loaded.notes.map((note) => h("li", {}, note)),
        ),
      ),
    loaded.scenario &&
      h(
        "details",
        { class: "card" },
        h("summary", {}, "The scenario"),
        h("pre", { tabindex: 0 }, scenarioText(loaded.scenario)),
      ),
  );
}

function answerCard({ who, verdict, evidence, comparison, agrees, why }, tone) {
  const [badge, mark] = !agrees
    ? ["fail", "✗"]
    : comparison === "agrees"
      ? ["pass", "✓"]
      : ["unsure", NOT_COMPARED.includes(comparison) ? "–" : "≈"];
  return h(
    "section",
    { class: `card answer ${tone}` },
    h(
      "header",
      {},
      h("h2", {}, who),
      comparison && h("span", { class: `badge ${badge}` }, `${mark} ${comparison}`),
    ),
    verdict !== comparison && h("p", { class: "verdict" }, verdict),
    evidence && h("p", { class: "quiet small" }, evidence),
    why && h("p", { class: "why" }, why),
  );
}

/** Write a case as YAML, of which JSON values are a part. */
function scenarioText(scenario) {
  const lines = Object.entries(scenario).map(([key, value]) => {
    const long = Array.isArray(value) && JSON.stringify(value).length > 40;
    const items = long
      ? value.map((item) => `\n  - ${JSON.stringify(item)}`)
      : [" ", JSON.stringify(value)];
    return `${key}:${items.join("")}`;
  });
  return lines.join("\n");
}
