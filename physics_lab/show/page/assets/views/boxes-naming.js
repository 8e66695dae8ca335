// Which block is which: the one that is pointed at, and those that move.

import { button, count, fill, h, present } from "../dom.js";
import { isTap, placeIn } from "../pointer.js";

const MOST_LISTED = 8; // Blocks that move in one way.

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
    limit != null && `max_load ${limit}`,
    group && `in the group ${group.name}`,
    moves.map(({ by, blocks }) =>
      Object.keys(blocks).map((how) => blocks[how].includes(block) && `${how} by ${by}`),
    ),
  ];
  fill(card, h("b", {}, drawing.names[block]), present(facts).join(" · "));
}

/** List the blocks that move, by how they do. A name shows its block when it is pressed. */
export function moversOf({ names }, moves, choose) {
  return Object.entries(moves?.blocks ?? {}).map(([how, blocks]) =>
    h(
      "div",
      { class: "bar-of-controls chips movers" },
      h("span", { class: "quiet small" }, `By ${moves.by}, ${how}:`),
      blocks.slice(0, MOST_LISTED).map((block) => button(names[block], () => choose(block))),
      blocks.length > MOST_LISTED &&
        h("span", { class: "quiet small" }, `and ${count(blocks.length - MOST_LISTED)} more`),
    ),
  );
}
