// Poses and corners of boxes. A pose is [x, y, z, qx, qy, qz, qw], in block widths, with z up.

import * as THREE from "../../three/three.min.js";
import { mix } from "../dom.js";

// Corner n is on the high side of axis k if bit k of n is set.
export const BOX_EDGES = [
  [0, 1],
  [2, 3],
  [4, 5],
  [6, 7],
  [0, 2],
  [1, 3],
  [4, 6],
  [5, 7],
  [0, 4],
  [1, 5],
  [2, 6],
  [3, 7],
];
export const BOX_FACES = [
  [0, 2, 6, 4],
  [1, 3, 7, 5],
  [0, 1, 5, 4],
  [2, 3, 7, 6],
  [0, 1, 3, 2],
  [4, 5, 7, 6],
];

export function cornersOf(size, pose) {
  const centre = new THREE.Vector3().fromArray(pose);
  const turn = new THREE.Quaternion().fromArray(pose, 3).normalize();
  return Array.from({ length: 8 }, (_, n) => {
    const offset = size.map((side, axis) => side * (((n >> axis) & 1) - 0.5));
    return new THREE.Vector3(...offset).applyQuaternion(turn).add(centre).toArray();
  });
}

/** Return a function from a time to the poses of the blocks that are there. */
export function posesInTime({ film, start, judged, origin, width }) {
  if (!film) return () => start.slice(0, judged);
  const frames = film.times.map(() => start.map(() => []));
  film.steps.forEach((steps, track) => {
    let grains = 0;
    steps.forEach((step, frame) =>
      frames[frame][Math.floor(track / 7)].push((grains += step) * film.grain),
    );
  });
  frames[0] = start;
  frames[frames.length - 1] = film.end.map((pose) =>
    pose.map((value, k) => (k < 3 ? (value - origin[k]) / width : value)),
  );

  return (time) => {
    const frame = film.times.findLastIndex((at) => at <= time);
    const poses = frames[frame].slice(0, film.shown[frame]);
    // A change in the number of blocks is a cut to another run, with nothing in between.
    if (film.shown[frame + 1] !== film.shown[frame]) return poses;
    const share = (time - film.times[frame]) / (film.times[frame + 1] - film.times[frame]);
    return poses.map((pose, block) => blendPoses(pose, frames[frame + 1][block], share));
  };
}

function blendPoses(from, to, share) {
  const turn = (pose) => new THREE.Quaternion().fromArray(pose, 3).normalize();
  const centre = [0, 1, 2].map((k) => mix(from[k], to[k], share));
  return [...centre, ...turn(from).slerp(turn(to), share).toArray()];
}
