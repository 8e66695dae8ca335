// The first page: totals, each rule's agreement, the plot and the list.

import { report } from "./data.js";
import { button, count, fill, h, present } from "./dom.js";
import { listOfGames } from "./game.js";
import { marginPlot } from "./plot.js";
import { NOT_COMPARED } from "./verdicts.js";

export function fillOverview(element, list, front) {
  fill(
    element,
    h(
      "header",
      {},
      h("h1", { tabindex: -1 }, report.title),
      h(
        "p",
        { class: "quiet" },
        !front && "Does the cheap rule say what physics does? ",
        report.cases.length && "Open a case to watch it.",
      ),
      report.notes.map((note) => h("p", { class: "notice" }, note)),
    ),
    front ? front(report.front.data) : runFront(list),
    (report.cases.length || !front) && list.element,
  );
}

function runFront(list) {
  const summaries = present([agreement(list), marginPlot()]);
  return [
    report.games.length ? listOfGames() : h("div", { class: "totals" }, runTotals()),
    summaries.length && h("div", { class: "pair" }, summaries),
  ];
}

export function total(number, label, tone = "") {
  return h("div", { class: `card total ${number ? tone : ""}` }, h("b", {}, count(number)), label);
}

function runTotals() {
  const { pass, fail, error } = report.totals;
  const unchecked = report.cases.filter((row) => row.status === "not checked").length;
  return [
    total(pass - unchecked, "passed", "pass"),
    unchecked && total(unchecked, "not checked"),
    total(fail, "failed", "fail"),
    total(error, "in error", "error"),
    total(report.cases.filter((row) => row.wrong.length).length, "with a wrong rule"),
    Object.keys(report.verdicts).length && total(report.verdicts.falls ?? 0, "judged to fall"),
    report.verdicts.settles && total(report.verdicts.settles, "judged to settle"),
  ];
}

function shares(agrees, marginal, wrong) {
  const parts = Object.entries({ agrees, marginal, wrong }).filter(([, number]) => number);
  const part = ([name, number]) => h("i", { class: name, style: `flex: ${number}` });
  return h("div", { class: "shares", "aria-hidden": "true" }, parts.map(part));
}

function agreement(list) {
  if (!report.agreement.length) return null;
  const line = (kind, [rule, { agrees, ...others }]) => {
    const counts = Object.entries(others);
    const isFault = ([word]) => report.kinds[kind].faults.includes(word);
    const sum = (some) => some.reduce((all, [, number]) => all + number, 0);
    const listed = (some) => some.filter(([, n]) => n).map(([word, n]) => `${count(n)} ${word}`);
    const [faults, apart] = [counts.filter(isFault), counts.filter((each) => !isFault(each))];
    const [wrong, told] = [sum(faults), listed(faults).join(", ")];
    const marginal = sum(apart.filter(([word]) => !NOT_COMPARED.includes(word)));
    const silent = report.cases.filter((row) => row.kind === kind).length - agrees - sum(counts);
    const unchecked = faults.filter(([, number]) => number === null).map(([fault]) => fault);
    const asides = present([
      listed([...apart, ["unanswered", silent]]),
      unchecked.length && `not checked: ${unchecked.join(", ")}`,
    ]);
    const compared = agrees + marginal + wrong;
    return h(
      "tr",
      {},
      h("th", { scope: "row" }, rule),
      h("td", {}, shares(agrees, marginal, wrong)),
      h("td", { class: "number" }, compared && `${count(agrees)} of ${count(compared)}`),
      h(
        "td",
        { class: "small" },
        wrong && button(told, () => list.showWrong(kind, rule)),
        h("div", { class: "quiet" }, asides.join("; ")),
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
