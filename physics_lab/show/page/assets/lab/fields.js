// Typed values. A field is always there, and only disabled, so that the form never changes size.

import { h } from "../dom.js";

export const assign = (object, key, value) =>
  value === undefined ? delete object[key] : (object[key] = value);

/** Say what is wrong with a number that was typed, if anything is. */
export function complaintOf(input, label, positive = false) {
  const { validity, min, max, value } = input;
  if (validity.valid && !(positive && value !== "" && value <= 0)) return "";
  const range = max ? ` from ${min} to ${max}` : min ? ` of ${min} or more` : "";
  const whole = input.step === "any" ? "" : "whole ";
  return `${label} must be a ${whole}number${positive ? " above 0" : range}${value && `, not ${value}`}.`;
}

/**
 * A field reads its value with `get(stack, index)`, and writes it with `set(stack, index, value)`,
 * which may return a sentence for the user. It is disabled unless `when(stack, index)`.
 */
export function field(editor, label, get, set, attributes = {}) {
  const { type = "number", positive, when = () => true, named, ...rest } = attributes;
  const input = h("input", { type, step: type === "number" && "any", ...rest });
  const text = h("span", {}, label);
  let shown; // What is being typed stays, unless the value itself has changed.
  function show(afresh = false) {
    const { stack, chosen } = editor.state;
    input.disabled = !when(stack, chosen);
    const value = input.disabled ? undefined : get(stack, chosen);
    text.textContent = (!input.disabled && named?.(stack, chosen)) || label;
    if (type === "checkbox") input.checked = Boolean(value);
    else if (afresh || value !== shown) input.value = value ?? "";
    shown = value;
  }
  input.addEventListener("change", () => {
    const typed = type === "checkbox" ? input.checked || "" : input.value;
    const value = typed === "" ? undefined : type === "number" ? +typed : typed;
    const complaint = complaintOf(input, text.textContent, positive);
    if (complaint) editor.refuse(`${complaint} It stays as it was.`);
    else editor.change((stack, index) => set(stack, index, value));
    show(true);
  });
  return { element: h("label", {}, text, input), show };
}

/** Lay out titled parts, each a list of rows of fields. */
export function form(parts) {
  const row = (fields) =>
    h(
      "div",
      { class: "fields" },
      fields.map(({ element }) => element),
    );
  const fields = Object.values(parts).flat(2);
  return {
    elements: Object.entries(parts).map(([title, rows]) =>
      h("fieldset", {}, h("legend", {}, title), rows.map(row)),
    ),
    show: () => fields.forEach((each) => each.show?.()),
  };
}
