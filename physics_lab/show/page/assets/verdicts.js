// The verdicts on one case, as cards.

import { h } from "./dom.js";

export const NOT_COMPARED = ["does not apply", "not checked"];

export function verdicts(status, loaded, ending) {
  // A failure's message repeats the reason, which the wrong rule's own card gives.
  const message = loaded.rules.reduce(
    (text, { why }) => (why ? text.replace(why, "") : text),
    loaded.message,
  );
  const isFirst = (rule) => rule.who === loaded.rule;
  const rules = loaded.rules.toSorted((a, b) => isFirst(b) - isFirst(a) || a.agrees - b.agrees);
  return h(
    "aside",
    { class: "verdicts", "aria-label": "Verdicts" },
    ending,
    message && h("p", { class: `notice ${status}` }, message),
    loaded.simulations.map((answer) => answerCard(answer, "engine")),
    loaded.notes.length &&
      h(
        "section",
        { class: "card answer findings" },
        h("h2", {}, "Findings"),
        listOf(loaded.notes),
      ),
    loaded.summary && h("p", { class: "notice" }, loaded.summary),
    rules.map((answer) => answerCard(answer, answer.agrees ? "" : "wrong")),
    loaded.scenario &&
      h(
        "details",
        { class: "card" },
        h("summary", {}, "The scenario"),
        h("pre", { tabindex: 0 }, scenarioText(loaded.scenario)),
      ),
  );
}

export const listOf = (sentences) =>
  h(
    "ul",
    {},
    sentences.map((sentence) => h("li", {}, sentence)),
  );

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
