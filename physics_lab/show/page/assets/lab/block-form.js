// The keys of the chosen block.

import { fill, h } from "../dom.js";
import {
  namesOf,
  positionOf,
  rotationOf,
  setRotation,
  setSize,
  shapeOf,
  sizeOf,
} from "./blocks.js";
import { massLikeTheRest, reorder, reshape, shift } from "./edits.js";
import { assign, field, form } from "./fields.js";

const SIDES = ["Length", "Width", "Height"];
const ROUND_SIDES = { cylinder: ["Diameter", null, "Height"], sphere: ["Diameter", null, null] };

export function openBlockForm(editor) {
  const sideOf = (stack, index, k) => (ROUND_SIDES[shapeOf(stack.blocks[index])] ?? SIDES)[k];
  const ofBlock = (label, read, set, attributes) =>
    field(editor, label, (stack, index) => read(stack.blocks[index], index), set, {
      when: (_, index) => index !== null,
      ...attributes,
    });
  const keyed = (
    label,
    key,
    attributes,
    set = (stack, index, value) => void assign(stack.blocks[index], key, value),
  ) => ofBlock(label, (block) => block[key], set, attributes);
  const reshaping = (change) => (stack, index, value) =>
    reshape(stack, [index], () => change(stack.blocks[index], value));
  const along = (make) => [..."xyz"].map(make);

  const position = (name, k) =>
    ofBlock(
      name,
      (block) => positionOf(block)[k],
      (stack, index, value) => {
        const block = stack.blocks[index];
        shift(stack, [index], [0, 0, 0].with(k, value - positionOf(block)[k]));
        block.position[k] = value;
      },
      { required: true },
    );
  const side = (_, k) =>
    ofBlock(
      SIDES[k],
      (block) => +sizeOf(block)[k].toPrecision(12),
      reshaping((block, value) => setSize(block, k, value)),
      {
        required: true,
        positive: true,
        when: (stack, index) => index !== null && sideOf(stack, index, k),
        named: (stack, index) => sideOf(stack, index, k),
      },
    );
  const turn = (name, k) =>
    ofBlock(
      `Turn about ${name}`,
      (block) => rotationOf(block)[k],
      reshaping((block, value) => setRotation(block, rotationOf(block).with(k, value ?? 0))),
    );
  const offset = (name, k) =>
    ofBlock(
      `Mass offset ${name}`,
      (block) => block.com?.[k],
      (stack, index, value) => {
        const com = (stack.blocks[index].com ?? [0, 0, 0]).with(k, value ?? 0);
        assign(stack.blocks[index], "com", com.some(Boolean) ? com : undefined);
      },
      { placeholder: 0 },
    );

  function weigh(stack, index, mass) {
    const like = mass ? undefined : massLikeTheRest(stack, stack.blocks[index]);
    assign(stack.blocks[index], "mass", mass ?? like);
    if (like) return `The others have masses, so this block gets one like theirs: ${like}.`;
  }
  const step = ofBlock(
    "Step",
    (_, index) => index + 1,
    (stack, index, value) => {
      editor.state.chosen = reorder(stack, index, value - 1);
    },
    { required: true, min: 1, step: 1 },
  );

  const { elements, show } = form({
    "The chosen block": [
      along(position),
      along(side),
      along(turn),
      [
        keyed("Mass", "mass", { positive: true, placeholder: "by density" }, weigh),
        keyed("Own friction", "friction", { min: 0, placeholder: "none" }),
        keyed("Load limit", "max_load", { min: 0, placeholder: "none" }),
      ],
      [
        keyed("Name", "name", { type: "text" }),
        keyed("Group", "group", { type: "text", placeholder: "none" }),
        step,
      ],
      along(offset),
      [keyed("Fixed", "fixed", { type: "checkbox" })],
    ],
  });
  const change = () => editor.choose(menu.value === "" ? null : +menu.value);
  const menu = h("select", { "aria-label": "Chosen block", change });
  let listed = "";

  return {
    menu,
    elements,
    show() {
      const { stack, chosen } = editor.state;
      const names = namesOf(stack).map((name, n) => `${name} (${shapeOf(stack.blocks[n])})`);
      if (listed !== (listed = JSON.stringify(names)))
        fill(
          menu,
          h("option", { value: "" }, "Choose a block"),
          names.map((name, value) => h("option", { value }, name)),
        );
      menu.value = chosen ?? "";
      step.element.control.max = Math.max(1, names.length);
      show();
    },
  };
}
