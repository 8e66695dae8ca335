// The view of a bubble shot: the flight, the landing, the pop and the drop.

import {
  between,
  fillWith,
  freshPen,
  strokeClearly,
  strokeWith,
  tag,
  themed,
  trace,
  traceCircle,
  write,
} from "../canvas.js";
import { button, clamp, count, counted, h, mix, present, sign, svg } from "../dom.js";

export function view({ drawing, engine, screen }) {
  const canvas = h("canvas");
  screen.append(canvas);
  const { path, shot, drop } = drawing;
  const judge = drawing.simulated ? engine : "The exact rule";
  const legs = path.slice(1).map((to, n) => Math.hypot(to[0] - path[n][0], to[1] - path[n][1]));
  const length = legs.reduce((sum, leg) => sum + leg, 0);
  const fated = (fate) => drawing.bubbles.filter((bubble) => bubble[3] === fate);
  const dropped = fated("dropped");
  const popped = fated("popped").length + (shot.fate === "popped");

  const seconds = {
    flight: path.length ? clamp(length / 16, 0.8, 4) : 0,
    landing: shot.at ? 0.7 : 0,
    pop: popped ? 0.7 : 0,
    drop: dropped.length ? (drop ? drop.time_step * (drop.frames.length - 1) : 0.7) : 0,
  };
  const starts = {};
  let duration = 0;
  for (const [phase, lasts] of Object.entries(seconds)) {
    starts[phase] = duration;
    duration += lasts;
  }

  function flown(share) {
    let left = share * length;
    for (const [n, leg] of legs.entries()) {
      if (left < leg) return [0, 1].map((k) => mix(path[n][k], path[n + 1][k], left / leg));
      left -= leg;
    }
    return path.at(-1);
  }

  let place; // From diameters to pixels, as last drawn.

  function draw(time) {
    const { pen, width, height } = freshPen(canvas);
    const done = (phase) =>
      seconds[phase] ? clamp((time - starts[phase]) / seconds[phase], 0, 1) : 0;
    const scale = Math.min(
      width / (drawing.span[1] - drawing.span[0] + 1.6),
      height / (drawing.height + 1.2),
      64,
    );
    const [left, top] = [
      (width - scale * (drawing.span[0] + drawing.span[1])) / 2,
      (height - scale * drawing.height) / 2,
    ];
    place = ([x, y]) => [left + scale * x, top + scale * y];

    function bubble(at, letter, size = 1, opacity = 1) {
      pen.globalAlpha = opacity;
      traceCircle(pen, place(at), 0.48 * scale * size);
      fillWith(pen, drawing.colours[letter]);
      strokeWith(pen, "#0005", 1);
      write(pen, letter, place([at[0], at[1] + 0.03]), 0.52 * scale * size, "#10141b", 700);
      pen.globalAlpha = 1;
    }

    function settled(at, letter, fate) {
      const pop = fate === "popped" ? done("pop") : 0;
      if (pop < 1) return bubble(at, letter, 1 + 0.35 * pop, 1 - pop);
      traceCircle(pen, place(at), 0.4 * scale);
      strokeWith(pen, drawing.colours[letter], 2, [3, 3]);
    }

    const corners = [
      [0, drawing.height],
      [0, 0],
      [drawing.width, 0],
      [drawing.width, drawing.height],
    ];
    trace(pen, corners.map(place));
    fillWith(pen, themed("card"));
    strokeWith(pen, themed("quiet"), 3);
    const across = (y) => [place([0, y]), place([drawing.width, y])];
    if (drawing.ceiling) {
      trace(pen, [...across(0), ...across(drawing.ceiling).reverse()]);
      fillWith(pen, themed("quiet"));
    }
    if (drawing.line) {
      trace(pen, across(drawing.line));
      strokeWith(pen, themed("quiet"), 1, [4, 4]);
    }
    const faint = themed("line");
    for (const [x, y, cells] of drawing.rows) {
      for (let column = 0; column < cells; column++) {
        traceCircle(pen, place([x + column, y]), 1.5);
        fillWith(pen, faint);
      }
    }
    if (drawing.launcher) {
      traceCircle(pen, place(drawing.launcher), 0.68 * scale);
      fillWith(pen, themed("ground"));
    }

    for (const [x, y, letter, fate] of drawing.bubbles)
      if (fate !== "dropped") settled([x, y], letter, fate);
    if (drawing.simulated) {
      trace(pen, path.map(place));
      pen.globalAlpha = 0.45;
      strokeWith(pen, themed("good"), Math.max(6, 0.26 * scale));
      pen.globalAlpha = 1;
    }
    for (const rule of drawing.rules) {
      trace(pen, rule.path.map(place));
      strokeWith(pen, themed(rule.agrees ? "ink" : "bad"), 1.75, [6, 5]);
    }
    dropped.forEach(([x, y, letter], n) => {
      if (!drop) return bubble([x, y], letter, 1, 1 - 0.85 * done("drop"));
      const [before, after, share] = between(drop.frames, done("drop") * (drop.frames.length - 1));
      const at = [0, 1].map((k) => mix(before[n][k], after[n][k], share));
      if (done("drop") > 0) bubble([x, y], letter, 1, 0.15);
      bubble(at, letter, 1, clamp(drawing.height - at[1], 0, 1));
    });

    if (time < seconds.flight || !shot.at) {
      const at = path.length ? flown(done("flight")) : drawing.launcher;
      if (at && shot.letter) bubble(at, shot.letter);
    } else {
      const snap = Math.min(1, 3 * done("landing"));
      const from = path.at(-1) ?? shot.at;
      settled(
        [0, 1].map((k) => mix(from[k], shot.at[k], snap)),
        shot.letter,
        shot.fate,
      );
    }

    landings().forEach(({ at, cell, names, right }, n) => {
      const [x, y] = place(at);
      const colour = themed(right ? "good" : "bad");
      const radius = 0.56 * scale;
      pen.beginPath();
      if (right) traceCircle(pen, [x, y], radius);
      else pen.rect(x - radius, y - radius, 2 * radius, 2 * radius);
      strokeClearly(pen, colour, 2.5);
      if (dropped.length && time > starts.drop && time < duration) return; // A label would hide the drop.
      const side = x < place(shot.at ?? at)[0] || (right && wrongOnTheRight) ? -1 : 1;
      const label = [
        x + side * (60 + scale),
        Math.max(y, place([0, lowest])[1]) + 1.2 * scale + 30 * n,
      ];
      tag(
        pen,
        `${names.join(", ")}: ${cell}`,
        label,
        [x + side * 0.7 * radius, y + 0.8 * radius],
        colour,
      );
    });
    return caption(time);
  }

  const lowest = Math.min(
    Math.max(0, ...drawing.bubbles.map((bubble) => bubble[1])),
    drawing.height - 4,
  );
  const wrongOnTheRight = drawing.rules.some(
    ({ at, cell }) => at && cell !== shot.cell && at[0] >= shot.at?.[0],
  );

  /** Group the engine and the rules by the cell that they name. */
  function landings() {
    const groups = new Map();
    for (const { name, cell, at } of present([
      drawing.simulated && { name: engine, ...shot },
      drawing.rules,
    ])) {
      if (!at) continue;
      if (!groups.has(cell)) groups.set(cell, { cell, at, names: [], right: cell === shot.cell });
      groups.get(cell).names.push(name);
    }
    return [...groups.values()];
  }

  function caption(time) {
    if (!duration) return "The board before the shot.";
    if (time < seconds.flight)
      return `${judge} flies the shot${path.length > 2 ? `: ${counted(path.length - 2, "bounce")}` : ""}.`;
    if (!shot.at) return "There is no cell left for the shot.";
    if (!popped || time <= starts.pop)
      return `It lands at ${shot.cell}${popped ? "." : ", and nothing pops."}`;
    const score = `Score ${count(drawing.score)}.`;
    if (!dropped.length) return `${popped} pop, and nothing drops. ${score}`;
    if (time <= starts.drop) return `${popped} of one colour pop.`;
    return `${popped} pop, and ${dropped.length} cut off from the ceiling ${dropped.length > 1 ? "drop" : "drops"}. ${score}`;
  }

  function extras(seek) {
    const phases = Object.keys(seconds).filter((phase) => seconds[phase]);
    const jump = (phase) =>
      seek(
        phase === "flight" ? 0 : starts[phase] + (phase === "landing" ? 0.6 : 0.3) * seconds[phase],
      );
    const stroke = (colour, width) => ({
      fill: "none",
      stroke: `var(--${colour})`,
      "stroke-width": width,
    });
    const line = (attributes) => sign(svg("path", { d: "M-10 0h20", ...attributes }));
    return [
      phases.length > 1 &&
        h(
          "div",
          { class: "bar-of-controls chips" },
          phases.map((phase) => button(phase, () => jump(phase))),
        ),
      h(
        "div",
        { class: "legend" },
        drawing.simulated &&
          path.length &&
          h("span", {}, line({ ...stroke("good", 7), opacity: 0.45 }), `${engine}'s path`),
        drawing.rules
          .filter((rule) => rule.path.length)
          .map((rule) =>
            h(
              "span",
              {},
              line({ ...stroke(rule.agrees ? "ink" : "bad", 2), "stroke-dasharray": "5 3" }),
              `path by ${rule.name}`,
            ),
          ),
        shot.at &&
          h("span", {}, sign(svg("circle", { r: 7, ...stroke("good", 2) })), "where it lands"),
        landings().some(({ right }) => !right) &&
          h(
            "span",
            {},
            sign(svg("path", { d: "M-7-7h14v14h-14z", ...stroke("bad", 2) })),
            "where a rule wrongly puts it",
          ),
      ),
    ];
  }

  return { duration, draw, extras, place: (at) => place(at) };
}
