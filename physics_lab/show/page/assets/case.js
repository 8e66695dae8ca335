// One case: its replay, and the verdicts beside it.

import { replayed, report } from "./data.js";
import { count, fill, h, statusBadge } from "./dom.js";
import { ending, scoreboard } from "./game.js";
import { openTheatre } from "./player.js";
import { verdicts } from "./verdicts.js";

let playingOn = false; // Whether the end of one case's replay starts the next, as for a game.
let awaited = null; // The case that is to play as soon as it is opened.
export const stopPlayingOn = () => (playingOn = false);

/** Fill `element` with a case. Returns its player, if it has a drawing. `signal` ends it. */
export function fillCase(element, row, loaded, rows, signal) {
  const theatre = h("section", { class: "card theatre", "aria-label": "Replay" });
  let player = null;
  const watch = (move) => {
    awaited = move;
    if (move !== row) return;
    scrollTo(0, 0);
    player?.start();
  };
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
    scoreboard(row),
    inBrief(row, loaded),
    h(
      "div",
      { class: "case-body" },
      loaded.view && theatre,
      verdicts(row.status, loaded, ending(row, watch)),
    ),
    loaded.drawings && loaded.appendix?.(loaded.drawings[0].drawing, signal),
  );
  if (!loaded.view) return null;
  const ended = () => playingOn && element.querySelector("[rel=next]")?.click();
  player =
    loaded.drawings && openTheatre(theatre, loaded.view, loaded, `Drawing of ${row.name}`, ended);
  if (playingOn || awaited === row) player?.start();
  awaited = null;
  if (!player || (loaded.simulations.length && !replayed.has(row.index))) {
    const missing = player ? "The engine's frames of this case are" : "A drawing of this case is";
    const remedy = "To get them, run physics-lab compare on it, with --html.";
    theatre.append(h("p", { class: "notice small" }, `${missing} not in this page. ${remedy}`));
  }
  return player;
}

/** On a narrow screen the cards are under the replay, so this line stands over it. */
function inBrief({ verdict, wrong }, { simulations, cause, message }) {
  const said = simulations.length ? simulations : [{ who: "By the exact rule", verdict }];
  return h(
    "p",
    { class: "card brief" },
    verdict && said.map((each) => [`${each.who}: `, h("b", {}, each.verdict), ". "]),
    (cause || message) && `${cause || message} `,
    wrong.length && h("span", {}, `✗ Wrong: ${wrong.join(", ")}.`),
  );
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
