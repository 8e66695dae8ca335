// The tab in which the bubble shooter is played.

import { button, clamp, counted, fill, h } from "../dom.js";
import { recall, remember } from "../memory.js";
import { placeIn } from "../pointer.js";
import { view } from "../views/bubble.js";
import { complaintOf } from "./fields.js";
import { replayOver } from "./motion.js";
import { openGame } from "./play.js";
import { Refusal, ask, onRefusal } from "./server.js";

const KEYS =
  "Point to aim and click to shoot, or drag a finger sideways and lift it. On the board, the left and " +
  "right arrows aim, finely with Shift, and Enter shoots.";
const SPEED = 1.5;

export const open = (element) =>
  openGame(element, { kind: "bubble", keys: KEYS, fresh: () => null, openBoard });

function openBoard(screen, table) {
  const layer = h("div", { class: "layer" });
  screen.append(layer);
  let [position, live, shown] = [null, false, null];
  let [angle, asking] = [recall("aim") ?? 90, false];

  const complaint = () => complaintOf(field, "The angle");
  const change = () => (complaint() ? table.refuse(complaint()) : aim(+field.value));
  const field = h("input", { type: "number", step: "any", required: true, value: angle, change });
  const shoot = () =>
    complaint() ? table.refuse(`Not played. ${complaint()}`) : table.play(`${angle}`);
  const landings = h("ul", { class: "landings", "aria-live": "polite" });
  const side = h(
    "section",
    { class: "card answer" },
    h("h2", {}, "Where each rule lands this shot"),
    landings,
    h(
      "div",
      { class: "bar-of-controls chips" },
      h("label", { class: "step" }, "Angle ", field),
      button("Shoot", shoot),
    ),
  );

  const aimed = ({ case: keys }) => ({ ...keys, shot: { ...keys.shot, angle } });
  const redraw = () => screen.clientWidth && shown?.draw(0);

  function draw(drawing) {
    fill(layer);
    shown = view({ drawing, screen: layer });
    redraw();
  }

  /** Draw the board alone, since any path would be for another aim. */
  function drawBare() {
    draw(position.drawing);
    fill(landings);
  }

  /** One request is out at a time, so a quick hand never builds up a queue. */
  async function askRules() {
    if (asking) return;
    asking = true;
    const wanted = () => live && JSON.stringify(aimed(position));
    for (let sent = null; wanted() && sent !== wanted();) {
      sent = wanted();
      const [about, keys] = [position, aimed(position)];
      const seen = await ask("rules", { case: keys }).catch(onRefusal(table.refuse));
      if (!seen || !live || about !== position) continue;
      draw(seen.drawings[0].drawing);
      const line = ({ who, verdict, agrees }) =>
        h("li", { class: !agrees && "wrong" }, h("b", {}, who), `: ${verdict}`, !agrees && " ✗");
      fill(landings, h("li", {}, `At ${keys.shot.angle}°`), seen.rules.map(line));
    }
    asking = false;
  }

  function aim(degrees) {
    field.value = angle = clamp(+degrees.toFixed(2), +field.min, +field.max);
    remember("aim", angle, false);
    askRules();
  }

  /** Aim at a pointer. Tell whether it is above the launcher: below, a finger lets go safely. */
  function aimAt(event) {
    if (!live || !shown) return false;
    const [[x, y], [x0, y0]] = [placeIn(screen, event), shown.place(position.drawing.launcher)];
    if (y < y0) aim(Math.round((Math.atan2(y0 - y, x - x0) * 1800) / Math.PI) / 10);
    return y < y0;
  }

  let pressed = false;
  screen.addEventListener("pointerdown", (event) => {
    pressed = !event.button && live;
    if (pressed && event.pointerType === "mouse") aimAt(event);
  });
  screen.addEventListener("pointercancel", () => (pressed = false)); // The page scrolls.
  screen.addEventListener("pointermove", aimAt);
  screen.addEventListener("pointerup", (event) => {
    if (pressed && aimAt(event)) shoot();
    pressed = false;
  });
  const resizing = new ResizeObserver(redraw);
  resizing.observe(screen);
  screen.pixelOf = (x, y) => shown.place([x, y]); // For scripts.

  function key({ key, shiftKey }) {
    const turn = { ArrowLeft: 1, ArrowRight: -1, PageUp: 10, PageDown: -10 }[key];
    if (turn) aim(angle + turn * (shiftKey ? 0.1 : 1));
    else if (key === "Enter" || key === " ") shoot();
    else return false;
    return true;
  }

  return {
    side,
    show(next, isLive) {
      [position, live] = [next, isLive];
      [field.min, field.max] = position.drawing.aim;
      drawBare();
      aim(angle);
    },
    figures: ({ loaded, drops_in: due, new_row_in: row, over }) =>
      [
        ["Now", loaded[0]],
        ["Next", loaded[1]],
        ["Ceiling drops in", due && counted(due, "shot")],
        ["New row in", row && `${row}`],
      ].filter(([, value]) => value && !over),
    perform: ({ replays: [replay] }) => replayOver(screen, view, replay, table.say, SPEED),
    point: (move) => aim(+move),
    aim() {
      if (complaint()) throw new Refusal(complaint());
      return angle;
    },
    key,
    redraw,
    close() {
      live = false;
      resizing.disconnect();
    },
  };
}
