// The front of a sweep's report: its totals, and the rate of each fault.

import { report } from "./data.js";
import { count, h } from "./dom.js";
import { total } from "./overview.js";

export function front(sweep) {
  return [h("div", { class: "totals" }, sweepTotals(sweep)), sweepRates(sweep)];
}

function sweepTotals({ cases, disagreements, errors }) {
  return [
    total(cases, "cases generated"),
    total(disagreements, "disagreements", "fail"),
    total(errors, "in error", "error"),
    total(report.cases.length, "counterexamples kept"),
  ];
}

function sweepRates({ rates, counts, cases, error_messages: messages }) {
  const percent = (share) => `${(100 * share).toFixed(2)}%`;
  const cells = (...texts) => texts.map((text) => h("td", { class: "number" }, text));
  const line = (name, number, among, ...rest) => {
    const tone = name === "agrees" ? name : name in rates ? "wrong" : "marginal";
    const bar = number && h("i", { class: tone, style: `width: ${(100 * number) / among}%` });
    return h(
      "tr",
      {},
      h("th", { scope: "row" }, name),
      h("td", { class: "wide" }, h("div", { class: "shares", "aria-hidden": "true" }, bar)),
      cells(number === null ? "" : `${count(number)} of ${count(among)}`, ...rest),
    );
  };
  return h(
    "section",
    { class: "card" },
    h("h2", {}, "How often the rule is wrong"),
    h(
      "table",
      { class: "agreement rates" },
      h(
        "tr",
        { class: "quiet small" },
        h("td"),
        h("td", { class: "wide" }),
        cells("cases", "rate", "95% interval"),
      ),
      Object.entries(rates).map(([fault, { count: number, rate, interval, checked }]) =>
        rate === null
          ? line(fault, null, 0, "not checked")
          : line(fault, number, checked, percent(rate), interval.map(percent).join(" to ")),
      ),
      Object.entries(counts)
        .filter(([name]) => !(name in rates))
        .map(([name, number]) => line(name, number, cases)),
    ),
    messages.map((message) => h("p", { class: "notice error" }, `Error in ${message}`)),
  );
}
