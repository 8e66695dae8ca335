// Making elements. Strings only ever become text nodes, so nothing a user wrote is read as HTML.

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (value !== false && value != null)
      element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...present(children));
  return element;
}

/** Make an HTML element. An attribute that is a function listens for the event of its name. */
export function h(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

export function svg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** Flatten children, and drop those that a condition left out. */
export function present(children) {
  return children.flat(Infinity).filter(Boolean);
}

export function fill(element, ...children) {
  element.replaceChildren(...present(children));
}

export const count = (number) => number.toLocaleString("en");
export const counted = (number, noun) => `${count(number)} ${noun}${number === 1 ? "" : "s"}`;
export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
export const mix = (from, to, share) => from + (to - from) * share;

export const button = (text, click) => h("button", { type: "button", click }, text);
export const svgText = (attributes, words) =>
  svg("text", { "text-anchor": "middle", ...attributes }, words);

/** A row of controls, named for screen readers. */
export const bar = (label, ...controls) =>
  h("div", { class: "bar-of-controls chips", role: "group", "aria-label": label }, controls);

/** One entry of a scoreboard's list. */
export const figure = (name, value, ...rest) =>
  h("div", {}, h("dt", {}, name), h("dd", {}, h("b", {}, value), rest));

export function statusBadge(status) {
  const sign = { pass: "✓", fail: "✗", error: "!" }[status];
  return h("span", { class: `badge ${sign ? status : "unsure"}` }, `${sign ?? "–"} ${status}`);
}

/** A row of buttons of which one is pressed. `options` are [value, label]. */
export function chooser(label, options, chosen, choose) {
  const buttons = options.map(([value, text]) => {
    const click = () => {
      for (const other of buttons) other.setAttribute("aria-pressed", other === own);
      choose(value);
    };
    const own = h("button", { type: "button", "aria-pressed": `${value === chosen}`, click }, text);
    return own;
  });
  return bar(label, buttons);
}

/** A small sign for a legend, drawn around (0, 0). */
export function sign(...shapes) {
  return svg("svg", { viewBox: "-10 -8 20 16", "aria-hidden": "true" }, shapes);
}
