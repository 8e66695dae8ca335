// The first page: totals, each rule's agreement, the plot and the list.

import { report } from "./data.js";
import { count, fill, h, present } from "./dom.js";
import { marginPlot } from "./plot.js";

export function fillOverview(element, list) {
  const summaries = report.sweep ? [sweepRates()] : [agreement(list), marginPlot()];
  fill(
    element,
    h(
      "header",
      {},
      h("h1", { tabindex: -1 }, report.title),
      h(
        "p",
        { class: "quiet" },
        "Does the cheap rule say what physics does?",
        report.cases.length && " Open a case to watch it.",
      ),
      report.notes.map((note) => h("p", { class: "notice" }, note)),
    ),
    h("div", { class: "totals" }, report.sweep ? sweepTotals() : runTotals()),
    summaries.some(Boolean) && h("div", { class: "pair" }, summaries),
    (report.cases.length || !report.sweep) && list.element,
  );
}

function total(number, label, tone = "") {
  return h("div", { class: `card total ${number ? tone : ""}` }, h("b", {}, count(number)), label);
}

function runTotals() {
  const { pass, fail, error } = report.totals;
  return [
    total(pass, "passed", "pass"),
    total(fail, "failed", "fail"),
    total(error, "in error", "error"),
    total(report.cases.filter((row) => row.wrong.length).length, "with a wrong rule"),
    Object.keys(report.verdicts).length && total(report.verdicts.falls ?? 0, "judged to fall"),
  ];
}

function shares(agrees, marginal, wrong) {
  const parts = Object.entries({ agrees, marginal, wrong }).filter(([, number]) => number);
  const part = ([name, number]) => h("i", { class: name, style: `flex: ${number}` });
  return h("div", { class: "shares", "aria-hidden": "true" }, parts.map(part));
}

function agreement(list) {
  if (!report.agreement.length) return null;
  const line = (kind, [rule, { agrees, marginal, ...faults }]) => {
    const found = Object.entries(faults).filter(([, number]) => number);
    const wrong = found.reduce((sum, [, number]) => sum + number, 0);
    const told = found.map(([fault, number]) => `${count(number)} ${fault}`).join(", ");
    const silent =
      report.cases.filter((row) => row.kind === kind).length - agrees - marginal - wrong;
    const asides = present([
      marginal && `${count(marginal)} marginal`,
      silent && `${count(silent)} unanswered`,
    ]);
    return h(
      "tr",
      {},
      h("th", { scope: "row" }, rule),
      h("td", {}, shares(agrees, marginal, wrong)),
      h("td", { class: "number" }, `${count(agrees)} of ${count(agrees + marginal + wrong)}`),
      h(
        "td",
        { class: "small" },
        wrong && h("button", { type: "button", click: () => list.showWrong(kind, rule) }, told),
        h("div", { class: "quiet" }, asides.join(", ")),
      ),
    );
  };
  const group = ({ kind, rules }) =>
    h(
      "tbody",
      {},
      h(
        "tr",
        {},
        h(
          "th",
          { scope: "rowgroup", colspan: 4 },
          kind,
          h("span", { class: "quiet" }, ` against ${report.kinds[kind].judge}`),
        ),
      ),
      rules.map((rule) => line(kind, rule)),
    );
  return h(
    "section",
    { class: "card" },
    h("h2", {}, "How often each rule agrees"),
    h("table", { class: "agreement" }, report.agreement.map(group)),
  );
}

function sweepTotals() {
  const { cases, disagreements, errors } = report.sweep;
  return [
    total(cases, "cases generated"),
    total(disagreements, "disagreements", "fail"),
    total(errors, "in error", "error"),
    total(report.cases.length, "counterexamples kept"),
  ];
}

function sweepRates() {
  const { rates, counts, cases, error_messages: messages } = report.sweep;
  const percent = (share) => `${(100 * share).toFixed(2)}%`;
  const cells = (...texts) => texts.map((text) => h("td", { class: "number" }, text));
  const line = (name, number, ...rest) => {
    const tone = name === "agrees" ? name : name in rates ? "wrong" : "marginal";
    const bar = number && h("i", { class: tone, style: `width: ${(100 * number) / cases}%` });
    return h(
      "tr",
      {},
      h("th", { scope: "row" }, name),
      h("td", { class: "wide" }, h("div", { class: "shares", "aria-hidden": "true" }, bar)),
      cells(count(number), ...rest),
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
      Object.entries(rates).map(([fault, { count: number, rate, interval }]) =>
        line(fault, number, percent(rate), interval.map(percent).join(" to ")),
      ),
      Object.entries(counts)
        .filter(([name]) => !(name in rates))
        .map(([name, number]) => line(name, number)),
    ),
    messages.map((message) => h("p", { class: "notice error" }, `Error in ${message}`)),
  );
}
