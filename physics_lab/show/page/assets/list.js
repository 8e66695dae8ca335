// The list of cases, with its search and filters. Only a page of rows is in the document at once.

import { report } from "./data.js";
import { button, count, counted, fill, h, statusBadge } from "./dom.js";

const PAGE = 100;

export function makeList() {
  const rank = (row) => ["fail", "error", "pass"].indexOf(row.status);
  const all = report.in_order ? report.cases : report.cases.toSorted((a, b) => rank(a) - rank(b));
  const texts = report.cases.map((row) =>
    [row.name, row.kind, row.status, row.verdict, row.message, ...row.wrong]
      .join(" ")
      .toLowerCase(),
  );
  let matching = all;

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
    placeholder: "Search",
    "aria-label": "Search cases",
    input: refilter,
  });
  const status = menu("Status", [["", "Any status"], ...same(["fail", "error", "pass"])]);
  const kind = menu("Kind", [["", "Any kind"], ...same(Object.keys(report.kinds))]);
  const wrong = menu("Wrong rule", [
    ["", "Right or wrong"],
    ["*", "Some rule is wrong"],
    ...wrongRules.map((rule) => [rule, `${rule} is wrong`]),
  ]);
  const body = h("tbody");
  const tally = h("span", { class: "quiet small", role: "status" });
  const more = button("Show more", () => showMore()?.querySelector("a").focus());

  function refilter() {
    const words = search.value.toLowerCase().split(/\s+/);
    matching = all.filter(
      (row) =>
        (!status.value || row.status === status.value) &&
        (!kind.value || row.kind === kind.value) &&
        (!wrong.value ||
          (wrong.value === "*" ? row.wrong.length : row.wrong.includes(wrong.value))) &&
        words.every((word) => texts[row.index].includes(word)),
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
    return h(
      "tr",
      {},
      h("td", {}, statusBadge(row.status)),
      h(
        "td",
        {},
        h("a", { href: `#${row.link}` }, row.name || "(no name)"),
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
    h("div", { class: "bar-of-controls filters" }, search, status, kind, wrong),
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
