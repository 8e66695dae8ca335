// One case: its replay, and the verdicts beside it.

import { replayed, report } from "./data.js";
import { count, fill, h, statusBadge } from "./dom.js";
import { openPlayer } from "./player.js";

let playingOn = false; // Whether the end of one case's replay starts the next, as for a game.
export const stopPlayingOn = () => (playingOn = false);

/** Fill `element` with a case. Returns its player, if it has a drawing. */
export function fillCase(element, row, loaded, rows) {
  const theatre = h("section", { class: "card theatre", "aria-label": "Replay" });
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
      report.in_order && report.notes.length && h("p", { class: "quiet" }, report.notes.join(" ")),
    ),
    h("div", { class: "case-body" }, loaded.view && theatre, verdicts(row, loaded)),
  );
  if (!loaded.view) return null;
  const { engine } = report.kinds[row.kind];
  const given = { drawing: loaded.drawing, rule: loaded.rule, engine };
  const ended = () => playingOn && element.querySelector("[rel=next]")?.click();
  const player =
    loaded.drawing && openPlayer(theatre, loaded.view, given, `Drawing of ${row.name}`, ended);
  if (playingOn) player?.start();
  if (!player || (loaded.simulation && !replayed.has(row.index))) {
    const missing = player ? "The engine's frames of this case are" : "A drawing of this case is";
    const remedy = "To get them, run physics-lab compare on it, with --html.";
    theatre.append(h("p", { class: "notice small" }, `${missing} not in this page. ${remedy}`));
  }
  return player;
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
    loaded.simulation && answerCard(loaded.simulation, "engine"),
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
      : ["unsure", "≈"];
  return h(
    "section",
    { class: `card answer ${tone}` },
    h(
      "header",
      {},
      h("h2", {}, who),
      comparison && h("span", { class: `badge ${badge}` }, `${mark} ${comparison}`),
    ),
    h("p", { class: "verdict" }, verdict),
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
