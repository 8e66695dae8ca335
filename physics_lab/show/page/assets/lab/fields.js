// Typed numbers: the keys of the stack, and those of the chosen block.

import { fill, h } from "../dom.js";
import { positionOf, rotationOf, setRotation, setSize, shapeOf, sizeOf } from "./blocks.js";
import { reshape, shift } from "./edits.js";

const HAVE_FIELDS = ["kind", "name", "description", "blocks", "friction", "tilt"];
const SIZES = {
  box: [
    [0, "Length"],
    [1, "Width"],
    [2, "Height"],
  ],
  cylinder: [
    [0, "Diameter"],
    [2, "Height"],
  ],
  sphere: [[0, "Diameter"]],
};

/**
 * A field reads its value with `get(stack, index)`, and writes it with `set(stack, index, value)`.
 * `editor.change(alter)` applies an alteration to a copy of the stack.
 */
function field(editor, label, get, set, attributes = {}) {
  const { type = "number", required, positive, ...rest } = attributes;
  const input = h("input", { type, required, step: type === "number" && "any", ...rest });
  const show = () => {
    const value = get(editor.state.stack, editor.state.chosen);
    if (type === "checkbox") input.checked = Boolean(value);
    else input.value = value ?? "";
    input.setCustomValidity("");
  };
  input.addEventListener("input", () => input.setCustomValidity(""));
  input.addEventListener("change", () => {
    const typed = type === "checkbox" ? input.checked || "" : input.value;
    const value = typed === "" ? undefined : type === "number" ? +typed : typed;
    if (positive && value <= 0) input.setCustomValidity("It must be above 0.");
    if (input.reportValidity()) editor.change((stack, index) => set(stack, index, value));
  });
  return { element: h("label", {}, h("span", {}, label), input), show };
}

const assign = (object, key, value) =>
  value === undefined ? delete object[key] : (object[key] = value);

function stackFields(editor) {
  const keyed = (label, key, attributes) =>
    field(
      editor,
      label,
      (stack) => stack[key],
      (stack, _, value) => assign(stack, key, value),
      attributes,
    );
  return [
    [
      keyed("Name of the stack", "name", { type: "text" }),
      keyed("Friction", "friction", { min: 0, placeholder: "default" }),
      keyed("Tilt in degrees", "tilt", { placeholder: 0 }),
    ],
  ];
}

function blockFields(editor, shape) {
  const ofBlock = (read) => (stack, index) => read(stack.blocks[index]);
  const keyed = (label, key, attributes) =>
    field(
      editor,
      label,
      ofBlock((block) => block[key]),
      (stack, index, value) => assign(stack.blocks[index], key, value),
      attributes,
    );
  const moveTo = (k) => (stack, index, value) => {
    const block = stack.blocks[index];
    shift(stack, index, [0, 0, 0].with(k, value - positionOf(block)[k]));
    block.position[k] = value;
  };
  const reshaping = (change) => (stack, index, value) =>
    reshape(stack, index, (block) => change(block, value));
  const required = true;
  return [
    [..."xyz"].map((name, k) =>
      field(
        editor,
        name,
        ofBlock((block) => positionOf(block)[k]),
        moveTo(k),
        { required },
      ),
    ),
    (SIZES[shape] ?? SIZES.box).map(([k, name]) =>
      field(
        editor,
        name,
        ofBlock((block) => +sizeOf(block)[k].toPrecision(12)),
        reshaping((block, value) => setSize(block, k, value)),
        { required, positive: true },
      ),
    ),
    [..."xyz"].map((name, k) =>
      field(
        editor,
        `Turn about ${name}`,
        ofBlock((block) => rotationOf(block)[k]),
        reshaping((block, value) => setRotation(block, rotationOf(block).with(k, value ?? 0))),
      ),
    ),
    [
      keyed("Mass", "mass", { positive: true, placeholder: "volume" }),
      keyed("Own friction", "friction", { min: 0, placeholder: "none" }),
      keyed("Load limit", "max_load", { min: 0, placeholder: "none" }),
    ],
    [
      keyed("Name", "name", { type: "text" }),
      keyed("Group", "group", { type: "text", placeholder: "none" }),
      keyed("Fixed", "fixed", { type: "checkbox" }),
    ],
  ];
}

/** Return the form, and a function that brings it up to date. Fields stay, to keep the focus. */
export function openFields(editor) {
  const rows = (fields) =>
    fields.map((row) =>
      h(
        "div",
        { class: "fields" },
        row.map(({ element }) => element),
      ),
    );
  const ofStack = stackFields(editor);
  let [ofBlock, shape] = [[], null];
  const [blockRows, others] = [h("div"), h("div", { class: "bar-of-controls chips" })];
  const change = () => editor.choose(menu.value === "" ? null : +menu.value);
  const menu = h("select", { "aria-label": "Chosen block", change });
  let listed = "";

  function show() {
    const { stack, chosen } = editor.state;
    const names = stack.blocks.map(
      (block, n) => `${block.name || `block ${n}`} (${shapeOf(block)})`,
    );
    if (listed !== (listed = JSON.stringify(names)))
      fill(
        menu,
        h("option", { value: "" }, "Choose a block"),
        names.map((name, value) => h("option", { value }, name)),
      );
    menu.value = chosen ?? "";
    if (shape !== (shape = chosen === null ? null : shapeOf(stack.blocks[chosen]))) {
      ofBlock = shape ? blockFields(editor, shape) : [];
      fill(blockRows, rows(ofBlock));
    }
    for (const each of [ofStack, ofBlock].flat(2)) each.show();

    const kept = Object.keys(stack).filter((key) => !HAVE_FIELDS.includes(key));
    const drop = (key) => {
      const click = () => editor.change((each) => delete each[key]);
      return h("button", { type: "button", "aria-label": `Remove ${key}`, click }, `${key} ✕`);
    };
    fill(others, kept.length && h("span", { class: "quiet small" }, "It also has"), kept.map(drop));
  }

  return { menu, element: h("div", {}, blockRows, h("hr"), rows(ofStack), others), show };
}
