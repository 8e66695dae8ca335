// The view of towers and stacks: a recorded run, and on it what a rule saw.

import { freshPen, themed } from "../canvas.js";
import { chooser, fill, h, present } from "../dom.js";
import { lensChooser, openCamera } from "./boxes-cameras.js";
import * as evidence from "./boxes-evidence.js";
import { blockAlong, holding, movement, posesInTime } from "./boxes-geometry.js";
import { hasWebgl } from "./boxes-orbit.js";
import { layers, legendOf } from "./boxes-legend.js";
import { describeBlock, finderOf, followPointer, moversOf } from "./boxes-naming.js";

export { loadingSheet as appendix } from "./boxes-sheet.js";

const MOST_THROUGH = 100; // Overloaded blocks that are shown through the others.
const MOVED = 0.1; // Block widths, from which the evidence no longer describes what is shown.
const STILL = 0.005; // Block widths. Less than this may be the rounding of the frames.
const TIED_COLOURS = 3;

export function view({ drawing, kept, engine, screen, redraw }) {
  const { film } = drawing;
  const posesAt = posesInTime(drawing);
  // `kept` has the `rule`, the viewpoint, the `top` layer shown and the block `picked` by name.
  let [pointed, chosen] = [null, null];
  const isShown = (block) => drawing.layers[block] <= (kept.top ?? Infinity);
  const over = h("canvas", { class: "over" });
  const card = h("p", { class: "card block-card", role: "status", hidden: true });
  const [legend, movers] = [h("div", { class: "legend" }), h("div")];
  const seen = () => drawing.seen[kept.rule] ?? {};
  const moves = () => seen().moves ?? film?.moves;
  let camera = openCamera(kept, drawing, screen, redraw);
  const cameras = lensChooser(kept, () => {
    camera.close();
    camera = openCamera(kept, drawing, screen, redraw);
    redraw();
  });
  screen.append(over, cameras, card);
  followPointer(screen, (at) => {
    const block = at && blockAlong(drawing, camera.drawnPoses(), camera.ray(at), isShown);
    if (pointed !== (pointed = block)) redraw();
  });

  // For scripts: the poses on the screen, in the case's own lengths.
  screen.poses = () =>
    camera
      .drawnPoses()
      .map((pose) =>
        pose.map((value, k) => (k < 3 ? value * drawing.width + drawing.origin[k] : value)),
      );

  /** A second press on a name lets go of its block. */
  function pick(block, pressed = true) {
    [pointed, kept.picked] = [null, pressed && block === kept.picked ? null : block];
    if (pressed) screen.scrollIntoView({ block: "nearest" });
    redraw();
  }

  function colours() {
    const painted = new Array(drawing.start.length).fill(themed("block"));
    const moving = Object.entries((layers.moves && moves()?.blocks) || {});
    for (const [name, blocks] of [
      ...drawing.groups.map(({ blocks }, n) => [`tied-${n % TIED_COLOURS}`, blocks]),
      ["loose", drawing.loose],
      ...moving.map(([how, blocks]) => [how === "settles" ? how : "gives-way", blocks]),
      ["pulled", drawing.probed],
      ...["fixed", "overloaded", "pulled"].map((name) => [name, drawing[name]]),
    ]) {
      const colour = themed(name);
      for (const block of blocks) painted[block] = colour;
    }
    return painted.map((colour, block) => (isShown(block) ? colour : null));
  }

  function draw(time) {
    const poses = posesAt(time);
    chosen = pointed ?? kept.picked ?? null;
    camera.draw(poses, colours(), holding(drawing, poses));
    const { pen } = freshPen(over);
    const { project } = camera;
    const distances = poses.map((pose, block) =>
      time && !drawing.pulled.includes(block) ? movement(drawing, block, pose) : 0,
    );
    const moved = Math.max(0, ...distances);
    evidence.paintPlanned(pen, project, drawing, [...drawing.start.keys()].slice(poses.length));
    evidence.paintGravity(pen, project, drawing, (time ? film : drawing).gravity);
    const through = (block, colour) =>
      poses[block] &&
      evidence.paintThrough(pen, project, drawing, block, poses[block], themed(colour));
    for (const block of drawing.overloaded.slice(0, MOST_THROUGH)) through(block, "overloaded");
    through(chosen, "good");
    if (poses.length >= Math.min(drawing.judged, film?.shown.at(-1) ?? Infinity))
      paintEvidence(pen, poses, moved < MOVED);
    evidence.paintPushes(pen, project, drawing, poses);
    describeBlock(card, drawing, chosen, present([seen().moves, film?.moves]));
    return caption(time, poses.length, distances.indexOf(moved), moved);
  }

  function paintEvidence(pen, poses, holds) {
    const { project } = camera;
    const { balance } = seen();
    const inSight = (force) =>
      force
        .slice(6)
        .includes(blockAlong(drawing, poses, camera.ray(project(force)), isShown) ?? -1);
    const wanted = (force) =>
      chosen === null
        ? isShown(force[6]) && (!drawing.crowded || inSight(force))
        : force.slice(6).includes(chosen);
    if (holds && layers.forces) evidence.paintForces(pen, project, drawing.forces.filter(wanted));
    if (holds && layers.moves && chosen === null)
      evidence.paintLabels(pen, project, moves()?.labels ?? [], poses);
    pen.globalAlpha = holds ? 1 : 0.5;
    if (balance && layers.polygon) evidence.paintPolygon(pen, project, balance);
    if (balance && layers.centre) evidence.paintPlumbLine(pen, project, balance);
    pen.globalAlpha = 1;
  }

  function caption(time, placed, block, moved) {
    const blocks = drawing.start.length;
    const step = placed < blocks ? `Step ${placed} of ${blocks}. ` : "";
    if (!Object.keys(drawing.seen).length) return "The stack as it is written.";
    if (!film) return `${step}The stack as the rules see it.`;
    if (time === 0) return `${step}Press play to see what ${engine} does with it.`;
    if (placed < film.shown.at(-1)) return step;
    const other = drawing.pulled.length ? "other " : "";
    if (moved < STILL) return `${step}In ${engine}, no ${other}block has moved.`;
    const widths = drawing.width === 1 ? "" : ` (${moved.toFixed(2)} block widths)`;
    const far = `${+(moved * drawing.width).toPrecision(2)}${widths}`;
    return `${step}In ${engine}, ${drawing.names[block]} has moved ${far}.`;
  }

  function explain() {
    fill(legend, legendOf(drawing, kept.rule, { ...seen(), moves: moves() }, redraw));
    fill(movers, moversOf(drawing, moves(), pick));
  }

  function layerChooser() {
    const top = drawing.layers.reduce((a, b) => Math.max(a, b), 0);
    const change = ({ target }) => {
      kept.top = +target.value;
      redraw();
    };
    const option = (_, n) => {
      const value = top - n;
      const words = n ? `Up to layer ${value + 1}` : `All ${top + 1} layers`;
      return h("option", { value, selected: value === kept.top }, words);
    };
    const options = Array.from({ length: top + 1 }, option);
    return top > 0 && h("select", { "aria-label": "Layers shown", change }, options);
  }

  function extras() {
    const rules = Object.keys(drawing.seen).map((name) => [name, name]);
    const picker = chooser("Rule", rules, kept.rule, (name) => {
      kept.rule = name;
      explain();
      redraw();
    });
    picker.prepend(h("span", { class: "quiet small" }, "What the rule saw"));
    explain();
    const hints = [
      "Point at a block, or tap it, for its name, mass and load.",
      !hasWebgl() && " This browser has no WebGL, so the stack is shown from the side.",
    ];
    const [finder, found] = finderOf(drawing, kept, pick);
    const finding = h("div", { class: "bar-of-controls" }, finder, layerChooser());
    return [
      movers,
      finding,
      found,
      rules.length && picker,
      legend,
      h("p", { class: "quiet small" }, hints),
    ];
  }

  return {
    duration: film ? film.times.at(-1) : 0,
    draw,
    extras,
    key: (event) => camera.key?.(event),
    close: () => camera.close(),
  };
}
