// The report's links and keys.

import { fillCase, stopPlayingOn } from "./case.js";
import { loadCase, report } from "./data.js";
import { fill, h } from "./dom.js";
import { makeList } from "./list.js";
import { fillOverview } from "./overview.js";
import { followTheme } from "./theme.js";

const pages = {
  overview: document.getElementById("overview"),
  case: document.getElementById("case"),
};
const byLink = new Map(report.cases.map((row) => [`#${encodeURI(row.link)}`, row]));
const missing = h("p", { class: "notice fail", role: "alert", hidden: true });
const list = makeList();
let player = null;
let shown = null; // Aborted when the case is left.
let visits = 0; // So that a case that is slow to unpack cannot replace a later one.
let left = { scroll: 0, focus: null }; // How the overview was left.

async function route() {
  const visit = ++visits;
  const opensOnCase =
    !location.hash && !report.front && (report.in_order || report.cases.length === 1);
  const [link, query] = location.hash.split("?");
  const row = opensOnCase
    ? report.cases[0]
    : byLink.get(link.replace(/%../g, (byte) => byte.toUpperCase()));
  const sought = new URLSearchParams(query).get("find");
  const loaded = row && (await loadCase(row.index));
  if (visit !== visits) return;

  if (!pages.overview.hidden) left = { scroll: scrollY, focus: document.activeElement };
  const stepping = document.activeElement.rel;
  player?.close();
  player = null;
  shown?.abort();
  shown = new AbortController();
  missing.hidden = Boolean(row) || ["", "#overview"].includes(link);
  missing.textContent = "This report has no case at that link. These are the cases that it has.";
  if (!row) stopPlayingOn();
  fill(pages.case);
  pages.overview.hidden = Boolean(row);
  pages.case.hidden = !row;
  document.title = `${row ? row.name : report.title} · physics-lab`;
  if (row)
    player = fillCase(pages.case, row, { ...loaded, sought }, list.around(row), shown.signal);
  if (visit === 1) return;

  const heading = pages[row ? "case" : "overview"].querySelector("h1");
  const resumed = row ? stepping && pages.case.querySelector(`[rel=${stepping}]`) : left.focus;
  (resumed || heading).focus({ preventScroll: true });
  scrollTo(0, row || !missing.hidden ? 0 : left.scroll);
}

function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.target.matches("select, pre, [type=search]")) return;
  const follow = (selector) => () => pages.case.querySelector(selector)?.click();
  const actions = pages.case.hidden
    ? { "/": () => list.search.focus() }
    : { n: follow("[rel=next]"), p: follow("[rel=prev]"), Escape: follow("nav a") };
  actions[event.key]?.();
  if (event.key in actions || player?.key(event)) event.preventDefault();
}

// In a notebook's frame, a plain link would be resolved against the notebook's own address.
function onClick(event) {
  const link = event.target.closest("a[href^='#']");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  location.hash = link.getAttribute("href");
}

followTheme(() => player?.redraw());
fillOverview(pages.overview, list, report.front && (await import(report.front.script)).front);
pages.overview.prepend(missing);
fill(
  document.getElementById("footer"),
  h(
    "p",
    { class: "wide" },
    "Keys: space plays, ← and → step, shift with an arrow orbits, + and − zoom, ",
    "n and p change case, Esc goes back, / searches.",
  ),
  h(
    "p",
    {},
    Object.entries(report.versions)
      .map((pair) => pair.join(" "))
      .join(" · "),
  ),
);
addEventListener("hashchange", route);
addEventListener("keydown", onKey);
addEventListener("click", onClick);
route();
