// A Jenga tower on the screen, through one camera from move to move.

import * as THREE from "../../three/three.min.js";
import { freshPen, themed } from "../canvas.js";
import { clamp, h, mix } from "../dom.js";
import { recall, remember } from "../memory.js";
import { lensChooser, openCamera } from "../views/boxes-cameras.js";
import { paintChosen } from "../views/boxes-evidence.js";
import { blockAlong, holding, posesInTime, turnOf } from "../views/boxes-geometry.js";
import { animate } from "./motion.js";

const HEADROOM = 1.2; // Block widths above the tower, for the block that is carried.
const CARRYING = 1.2; // Seconds.
const SPEED = 1.5;

/** Drawings are measured from the middle of their own blocks. Measure from the tower's foot. */
function fromTheFoot({ origin, width }, poses) {
  return poses.map((pose) => pose.map((value, k) => (k < 3 ? value + origin[k] / width : value)));
}

export function openTower(screen) {
  const over = h("canvas", { class: "over" });
  const drawing = {};
  const viewpoint = recall("tower view") ?? {};
  let camera = null;
  let [poses, colours, chosen] = [[], {}, null];

  screen.append(over);

  function newCamera() {
    const isFirst = !camera;
    camera?.close();
    camera = openCamera(viewpoint, drawing, screen, redraw);
    if (isFirst) screen.append(lensChooser(viewpoint, newCamera));
    redraw();
  }

  function redraw() {
    if (!camera || !screen.clientWidth) return;
    camera.draw(
      poses,
      poses.map((_, block) => themed(colours[block] ?? "block")),
      holding(drawing, poses),
    );
    remember("tower view", viewpoint, false);
    const { pen } = freshPen(over);
    if (poses[chosen]) paintChosen(pen, camera.project, drawing, chosen, poses[chosen]);
  }

  /** Take the blocks of a drawing. The camera stays, until the tower outgrows it. */
  function take(next) {
    const start = fromTheFoot(next, next.start);
    const [top, held] = [
      Math.max(0, ...start.map((pose) => pose[2])),
      drawing.bounds?.[1][2] ?? -Infinity,
    ];
    const fits = top + HEADROOM <= held && held <= top + 3 * HEADROOM;
    const reach = 0.6 * Math.max(1, ...next.sizes.flat());
    const bounds = [
      [-reach, -reach, 0],
      [reach, reach, top + 2 * HEADROOM],
    ];
    Object.assign(drawing, next, { start, across: 0, bounds: fits ? drawing.bounds : bounds });
    poses = start;
    if (fits) camera.rebuild?.();
    else newCamera();
  }

  function show(to) {
    poses = to;
    redraw();
  }

  /** Play an engine's run, unless it is to be `skipped`. Tell whether the rest should be. */
  function film(run, skipped, speed = SPEED) {
    const at = posesInTime(run);
    const end = run.film?.times.at(-1) ?? 0;
    return skipped
      ? (show(fromTheFoot(run, at(end))), true)
      : animate(end, (time) => show(fromTheFoot(run, at(time))), speed);
  }

  /** Carry the block from where the engine's hand has it to its slot: up, across and down. */
  function carry(block, laid) {
    const [from, to] = [poses, fromTheFoot(laid, laid.start)];
    const slot = to.findIndex((pose) => !drawing.start.some((old) => isNear(old, pose)));
    const goals = drawing.start.with(block, to[slot]);
    const turned = drawing.sizes[block][0] !== laid.sizes[slot][0];
    const turn = new THREE.Quaternion(0, 0, turned ? Math.SQRT1_2 : 0, turned ? Math.SQRT1_2 : 1);
    const above = to[slot][2] + HEADROOM / 2;
    return animate(CARRYING, (time) => {
      const [up, across, down] = [0, 1, 2].map((n) => clamp((3 * time) / CARRYING - n, 0, 1));
      show(
        from.map((pose, n) => {
          const centre = [0, 1, 2].map((k) => mix(pose[k], goals[n][k], across));
          if (n === block) centre[2] = mix(mix(pose[2], above, up), goals[n][2], down);
          const wanted = n === block ? turn : turnOf(goals[n]);
          return [...centre, ...turnOf(pose).slerp(wanted, across).toArray()];
        }),
      );
    });
  }

  /** Show the pull and then, if the tower is still there, the block being laid. */
  async function perform([pull, lay], say, isWanted, speed = SPEED) {
    const [{ drawing: run, engine }] = pull.drawings;
    take(run);
    [colours, chosen] = [{ [run.pulled[0]]: "pulled" }, null];
    say(`${engine} plays it out. A press on the tower skips that.`);
    let skipped = await film(run, false, speed);
    if (!lay || !isWanted()) return;
    const laid = lay.drawings[0].drawing;
    say("The block is carried to the top, and the tower is set straight.");
    skipped ||= await carry(run.pulled[0], laid);
    if (!isWanted()) return;
    take(laid);
    colours = {};
    say(`${engine} lets go.`);
    await film(laid, skipped);
  }

  const resizing = new ResizeObserver(redraw);
  resizing.observe(screen);
  return {
    take,
    perform,
    /** Show how an engine's run has left the tower. */
    showEnd({ drawings: [{ drawing: run }] }) {
      take(run);
      colours = {};
      film(run, true);
    },
    redraw,
    paint(painted, block) {
      [colours, chosen] = [painted, block];
      redraw();
    },
    blockAt: (point) => camera && blockAlong(drawing, poses, camera.ray(point)),
    pixelOf: (block) => camera.project(poses[block]),
    poses: () => poses,
    key: (event) => camera?.key?.(event),
    close() {
      resizing.disconnect();
      camera?.close();
      camera = null;
    },
  };
}

const isNear = (a, b) => [0, 1, 2].every((k) => Math.abs(a[k] - b[k]) < 0.01);
