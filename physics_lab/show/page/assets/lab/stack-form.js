// The keys of the whole stack: what it stands on, what is done to it, and what is expected.

import { bar, button, fill, h } from "../dom.js";
import { boundsAround, middleOf, namesOf, tidy } from "./blocks.js";
import { shift, unitOf } from "./edits.js";
import { assign, field, form } from "./fields.js";

const EXPECTATIONS = [
  ["What it does when saved", undefined],
  ["It stands", { stands: true }],
  ["It does not fall", { falls: false }],
  ["It falls", { falls: true }],
];
const PUSH = 0.2; // A new force, as a share of its block's weight.

export function openStackForm(editor) {
  const keyed = (label, key, attributes) =>
    field(
      editor,
      label,
      (stack) => stack[key],
      (stack, _, value) => void assign(stack, key, value),
      attributes,
    );
  const optional = (label, key, placeholder) => keyed(label, key, { min: 0, placeholder });

  /** Sides that are yet to be typed start out fitting the load. */
  const side = (key, title, count) => (name, k) =>
    field(
      editor,
      `${title} ${name}`,
      (stack) => stack[key]?.[k],
      (stack, _, value) => {
        const unit = unitOf(stack);
        const fitting = boundsAround(stack.blocks)[1].map((at) => tidy(Math.max(at, unit), unit));
        assign(stack, key, value && (stack[key] ?? fitting.slice(0, count)).with(k, value));
      },
      { positive: true, placeholder: "none" },
    );

  // The deck's acceleration has the other sign: braking throws the load toward +x.
  const thrown = (label, k) =>
    field(
      editor,
      label,
      (stack) => -stack.acceleration?.[k] || undefined,
      (stack, _, value) => {
        const both = (stack.acceleration ?? [0, 0]).with(k, -value || 0);
        assign(stack, "acceleration", both.some(Boolean) ? both : undefined);
      },
      { placeholder: 0, when: (stack) => stack.acceleration !== "road" },
    );
  const road = field(
    editor,
    "On the road",
    (stack) => stack.acceleration === "road",
    (stack, _, on) => {
      assign(stack, "acceleration", on && "road");
      if (on) return "The road throws a load forward at 0.8 g, and back, left and right at 0.5 g.";
    },
    { type: "checkbox" },
  );

  const noise = (label, key, attributes) =>
    field(
      editor,
      label,
      (stack) => stack.noise?.[key],
      (stack, _, value) => {
        assign((stack.noise ??= {}), key, value);
        if (!Object.keys(stack.noise).length) delete stack.noise;
      },
      { min: 0, placeholder: 0, ...attributes },
    );

  const centre = button("Centre the load", () =>
    editor.change((stack) => {
      const [[low, high], floor] = [boundsAround(stack.blocks), stack.deck ?? stack.container];
      const by = [0, 1].map((k) => ((floor?.[k] ?? 0) - low[k] - high[k]) / 2);
      shift(stack, [...stack.blocks.keys()], [...by, 0]);
    }),
  );

  return form({
    "The stack": [
      [
        keyed("Friction", "friction", { min: 0, placeholder: 0.5 }),
        keyed("Tilt in degrees", "tilt", { min: -89, max: 89, placeholder: 0 }),
        optional("Limit for all", "max_load", "none"),
      ],
      [thrown("Braking in g", 0), thrown("Cornering in g", 1), road],
      [...["length", "width"].map(side("deck", "Deck", 2)), { element: centre }],
      ["length", "width", "height"].map(side("container", "Container", 3)),
      [
        keyed("Density", "density", { positive: true, placeholder: 1 }),
        keyed("Check each step", "build", { type: "checkbox" }),
      ],
    ],
    Forces: [[forces(editor)]],
    "Errors and limits": [
      [
        optional("Pose error", "pose_error", "none"),
        optional("Tolerance", "tolerance", "default"),
        keyed("Settle limit", "settle_limit", { positive: true, placeholder: "default" }),
      ],
      [
        noise("Noise in place", "position"),
        noise("Noise in yaw", "yaw", { max: 180 }),
        noise("Noise in mass", "mass", { max: 1 }),
      ],
      [
        noise("Samples", "samples", { min: 1, step: 1, placeholder: 1000 }),
        noise("Simulations", "simulations", { step: 1, placeholder: 20 }),
        noise("Seed", "seed", { min: false, step: 1 }),
      ],
    ],
    "Its file": [
      [keyed("Name of the stack", "name", { type: "text" }), expectation(editor)],
      [keyed("Description", "description", { type: "text" })],
    ],
  });
}

function expectation(editor) {
  const change = () =>
    editor.change((stack) => void assign(stack, "expect", EXPECTATIONS[menu.selectedIndex][1]));
  const other = h("option", { disabled: true });
  const menu = h(
    "select",
    { change, "aria-label": "Expected" },
    EXPECTATIONS.map(([words]) => h("option", {}, words)),
    other,
  );
  return {
    element: h("label", {}, h("span", {}, "Expected"), menu),
    show() {
      const { expect } = editor.state.stack;
      const known = EXPECTATIONS.findIndex(
        ([, keys]) => JSON.stringify(keys) === JSON.stringify(expect),
      );
      other.hidden = known >= 0;
      other.textContent = `As in its file: ${Object.keys(expect ?? {}).join(", ")}`;
      menu.selectedIndex = other.hidden ? known : EXPECTATIONS.length;
    },
  };
}

function forces(editor) {
  const add = button("Add a force", () => {
    if (editor.state.chosen === null) return editor.refuse("Choose the block that it pushes.");
    editor.change((stack, on) => {
      const push = +(PUSH * editor.massOf(on)).toPrecision(2);
      (stack.forces ??= []).push({ on, force: [push, 0, 0] });
      return "A force is given as the mass that weighs as much.";
    });
  });
  const list = h("div");
  let rows = [];

  function rowOf(n) {
    const part = (key, title, first) => (name, k) =>
      field(
        editor,
        `${title} ${name}`,
        (stack) => stack.forces[n][key]?.[k],
        (stack, _, value) => {
          const force = stack.forces[n];
          const whole = force[key] ?? first(stack.blocks[force.on]);
          assign(force, key, first && value === undefined ? undefined : whole.with(k, value ?? 0));
        },
        { placeholder: first ? "centre" : 0 },
      );
    const fields = [
      part("force", `Force ${n + 1} along`),
      part("at", `Force ${n + 1} at`, middleOf),
    ].flatMap((make) => [..."xyz"].map(make));
    const title = h("span");
    const remove = button(`Remove force ${n + 1}`, () => {
      editor.change(
        (stack) =>
          void assign(stack, "forces", rows.length > 1 ? stack.forces.toSpliced(n, 1) : undefined),
      );
      add.focus();
    });
    const grid = h(
      "div",
      { class: "fields thirds" },
      fields.map(({ element }) => element),
    );
    return { element: h("div", {}, bar(`Force ${n + 1}`, title, remove), grid), fields, title };
  }

  return {
    element: h("div", {}, bar("Forces", add), list),
    show() {
      const { stack } = editor.state;
      const [all, names] = [stack.forces ?? [], namesOf(stack)];
      if (rows.length !== all.length) {
        rows = all.map((_, n) => rowOf(n));
        fill(
          list,
          rows.map(({ element }) => element),
        );
      }
      rows.forEach(({ fields, title }, n) => {
        title.textContent = `On ${names[all[n].on]}`;
        for (const each of fields) each.show();
      });
    },
  };
}
