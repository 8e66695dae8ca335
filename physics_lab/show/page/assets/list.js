// The list of cases, with its search and filters. Only a page of rows is in the document at once.

import { loadNames, report } from "./data.js";
import { button, count, counted, fill, h, statusBadge } from "./dom.js";
import { recall, remember } from "./memory.js";

const PAGE = 100;
const MOST_NAMES = 3; // Blocks that a row names as found.
const KEPT = `filters of ${location.pathname}`;

export function makeList() {
  const others = report.cases.map((row) => row.status).filter((status) => status !== "pass");
  const statuses = [...new Set(["fail", "error", ...others, "pass"])];
  const rank = (row) => statuses.indexOf(row.status);
  const all = report.in_order ? report.cases : report.cases.toSorted((a, b) => rank(a) - rank(b));
  const texts = report.cases.map((row) =>
    [row.name, row.kind, row.status, row.verdict, row.message, row.cause, ...row.wrong]
      .join(" ")
      .toLowerCase(),
  );
  let matching = all;
  let [names, unpacking] = [[], null]; // Of each case's blocks, once there has been a search.

  const menu = (label, options) =>
    h(
      "select",
      { "aria-label": label, change: refilter },
      options.map(([value, text]) => h("option", { value }, text)),
    );
  const same = (values) => values.map((value) => [value, value]);
  const wrongRules = [...new Set(report.cases.flatMap((row) => row.wrong))];
  const search = h("input", {
    type: "search",
    placeholder: "Search cases and blocks",
    "aria-label": "Search cases",
    input: refilter,
  });
  const status = menu("Status", [["", "Any status"], ...same(statuses)]);
  const kind = menu("Kind", [["", "Any kind"], ...same(Object.keys(report.kinds))]);
  const wrong = menu("Wrong rule", [
    ["", "Right or wrong"],
    ["*", "Some rule is wrong"],
    ...wrongRules.map((rule) => [rule, `${rule} is wrong`]),
  ]);
  const body = h("tbody");
  const tally = h("span", { class: "quiet small", role: "status" });
  const more = button("Show more", () => showMore()?.querySelector("a").focus());

  const filters = [search, status, kind, wrong];
  (recall(KEPT) ?? []).forEach((value, n) => (filters[n].value = value));
  for (const each of filters) if (each.selectedIndex < 0) each.selectedIndex = 0;

  /** Return the blocks of a case that have those words of the search which its own text lacks. */
  function blocksFound(row) {
    const words = search.value.toLowerCase().split(/\s+/).filter(Boolean);
    const lacking = words.filter((word) => !texts[row.index].includes(word));
    // A twin's number, as in "water #3", is not part of its name.
    const sought = (lacking.length ? lacking : words).filter((word) => !/^#\d+$/.test(word));
    const has = (name) =>
      sought.length && sought.every((word) => name.toLowerCase().includes(word));
    return { lacking, found: (names[row.index] ?? []).filter(has) };
  }

  function isFound(row) {
    const { lacking, found } = blocksFound(row);
    return !lacking.length || found.length > 0;
  }

  function refilter() {
    remember(
      KEPT,
      filters.map(({ value }) => value),
      false,
    );
    if (search.value) unpacking ??= loadNames().then((loaded) => refilter((names = loaded)));
    matching = all.filter(
      (row) =>
        (!status.value || row.status === status.value) &&
        (!kind.value || row.kind === kind.value) &&
        (!wrong.value ||
          (wrong.value === "*" ? row.wrong.length : row.wrong.includes(wrong.value))) &&
        isFound(row),
    );
    fill(body);
    showMore();
  }

  /** Add a page of rows, and return the first of them. */
  function showMore() {
    const lines = matching.slice(body.rows.length, body.rows.length + PAGE).map(line);
    body.append(...lines);
    more.hidden = body.rows.length === matching.length;
    tally.textContent = matching.length
      ? `Showing ${count(body.rows.length)} of ${counted(matching.length, "case")}.`
      : "No case matches.";
    return lines[0];
  }

  function line(row) {
    const { found } = blocksFound(row);
    const toBlock = (name) => [
      " ",
      h("a", { href: `#${row.link}?find=${encodeURIComponent(name)}` }, name),
    ];
    const more = found.length > MOST_NAMES && ` and ${count(found.length - MOST_NAMES)} more`;
    return h(
      "tr",
      {},
      h("td", {}, statusBadge(row.status)),
      h(
        "td",
        {},
        h("a", { href: `#${row.link}` }, row.name || "(no name)"),
        found.length &&
          h("p", { class: "small" }, "Has", found.slice(0, MOST_NAMES).map(toBlock), more),
        row.cause && h("p", { class: "small" }, row.cause),
        row.message && h("p", { class: "quiet small" }, row.message),
      ),
      h("td", { class: "quiet" }, row.kind),
      h("td", {}, row.verdict),
      h("td", {}, row.wrong.join(", ")),
    );
  }

  const headings = ["Status", "Case", "Kind", "What happens", "Wrong rules"];
  const element = h(
    "section",
    { class: "card" },
    h("h2", {}, report.front?.cases ?? (report.games.length ? "Moves" : "Cases")),
    h("p", { class: "quiet small" }, report.kept),
    h("div", { class: "bar-of-controls filters" }, filters),
    h(
      "table",
      { class: "cases" },
      h(
        "thead",
        {},
        h(
          "tr",
          {},
          headings.map((text) => h("th", {}, text)),
        ),
      ),
      body,
    ),
    h("div", { class: "bar-of-controls" }, more, tally),
  );
  refilter();

  return {
    element,
    search,
    /** The rows among which previous and next move: those on show, if this case is one. */
    around: (row) => (matching.includes(row) ? matching : all),
    showWrong(ofKind, rule) {
      [search.value, status.value, kind.value, wrong.value] = ["", "", ofKind, rule];
      refilter();
      wrong.focus({ preventScroll: true });
      element.scrollIntoView();
    },
  };
}
