// Which block is which: the one that is pointed at or sought, and those that move.

import { button, count, fill, h, present } from "../dom.js";
import { isTap, placeIn } from "../pointer.js";

const MOST_LISTED = 8; // Blocks in one list, until it is opened.

/** Call `point` with where a mouse is or a finger tapped, or with null when the mouse leaves. */
export function followPointer(screen, point) {
  const place = (event) => placeIn(screen, event);
  const onPicture = (event) => event.target.matches("canvas");
  let down = null;
  screen.addEventListener("pointerdown", (event) => (down = event));
  screen.addEventListener("pointerup", (event) => {
    if (down && onPicture(event) && isTap(down, event)) point(place(event));
  });
  screen.addEventListener("pointermove", (event) => {
    if (event.pointerType === "mouse" && !event.buttons)
      point(onPicture(event) ? place(event) : null);
  });
  screen.addEventListener("pointerleave", (event) => event.pointerType === "mouse" && point(null));
}

/** Say what is known of a block. `moves` has what a rule and an engine say of the blocks. */
export function describeBlock(card, drawing, block, moves) {
  card.hidden = block === null;
  if (card.hidden) return;
  const [load, limit] = [drawing.loads?.[block], drawing.limits[block]];
  const group = drawing.groups.find(({ blocks }) => blocks.includes(block));
  const facts = [
    drawing.fixed.includes(block) ? "fixed" : `mass ${drawing.masses[block]}`,
    load != null && `carries ${load}`,
    drawing.side_loads?.[block] && `pressed from the side with ${drawing.side_loads[block]}`,
    limit != null && `max_load ${limit}`,
    drawing.overloaded.includes(block) && "overloaded",
    drawing.loose.includes(block) && "loose",
    drawing.boxes && `corner (${drawing.boxes[block].slice(0, 3).join(", ")})`,
    group && `in the group ${group.name}`,
    moves.map(({ by, blocks }) =>
      Object.keys(blocks).map((how) => blocks[how].includes(block) && `${how} by ${by}`),
    ),
  ];
  fill(card, h("b", {}, drawing.names[block]), present(facts).join(" · "));
}

/** List some blocks. A name shows its block when it is pressed. */
function listOf(title, blocks, names, choose) {
  const named = (block) => button(names[block], () => choose(block));
  const more = button(`and ${count(blocks.length - MOST_LISTED)} more`, () => {
    const rest = blocks.slice(MOST_LISTED).map(named);
    more.replaceWith(...rest);
    rest[0].focus();
  });
  return h(
    "div",
    { class: "bar-of-controls chips movers" },
    h("span", { class: "quiet small" }, title),
    blocks.slice(0, MOST_LISTED).map(named),
    blocks.length > MOST_LISTED && more,
  );
}

/** List the blocks that move, by how they do, and those that are overloaded. */
export function moversOf({ names, overloaded }, moves, choose) {
  return Object.entries(moves?.blocks ?? {})
    .map(([how, blocks]) => [`By ${moves.by}, ${how}:`, blocks])
    .concat(overloaded.length ? [["Overloaded:", overloaded]] : [])
    .map(([title, blocks]) => listOf(title, blocks, names, choose));
}

/** Return a field that finds blocks by name, and one for the list of them. The first is chosen. */
export function finderOf({ names }, kept, choose) {
  const list = h("div", { role: "status" });
  const find = () => {
    const words = (kept.sought = field.value).toLowerCase().split(/\s+/).filter(Boolean);
    const isFound = (block) => words.every((word) => names[block].toLowerCase().includes(word));
    const found = words.length ? [...names.keys()].filter(isFound) : [];
    const title = found.length ? `Found ${count(found.length)}:` : "No block has that name.";
    fill(list, words.length && listOf(title, found, names, choose));
    return found.find((block) => names[block] === field.value) ?? found[0] ?? null;
  };
  const field = h("input", {
    type: "search",
    placeholder: "Find a block",
    "aria-label": "Find a block",
    value: kept.sought,
    input: () => choose(find(), false),
  });
  kept.picked ??= find();
  return [field, list];
}
