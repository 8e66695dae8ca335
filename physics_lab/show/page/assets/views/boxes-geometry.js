// Surfaces and poses of blocks. A pose is [x, y, z, qx, qy, qz, qw], in block widths, with z up.

import * as THREE from "../../three/three.min.js";
import { clamp, mix } from "../dom.js";

const FOLLOWED = 20; // How far a camera follows a block, in extents of the stack.

export const vector = (numbers) => new THREE.Vector3().fromArray(numbers);
export const turnOf = (pose) => new THREE.Quaternion().fromArray(pose, 3).normalize();

/** Return the matrix that takes a block's mesh to where the block is. */
export function placing(size, pose) {
  return new THREE.Matrix4().compose(vector(pose), turnOf(pose), vector(size));
}

export function verticesOf({ meshes, shapes, sizes }, block, pose) {
  const matrix = placing(sizes[block], pose);
  return meshes[shapes[block]].vertices.map((at) => vector(at).applyMatrix4(matrix));
}

/** Return a block's faces, each with its corners, its outward normal and whether it is flat. */
export function facesOf(drawing, block, pose) {
  const { faces, flat } = drawing.meshes[drawing.shapes[block]];
  const vertices = verticesOf(drawing, block, pose);
  return faces.map((face, n) => {
    const corners = face.map((vertex) => vertices[vertex]);
    return { corners, normal: normalOf(corners), flat: n < flat };
  });
}

export function normalOf([first, ...rest]) {
  const spokes = rest.map((corner) => corner.clone().sub(first));
  const areas = spokes.slice(1).map((spoke, n) => spokes[n].clone().cross(spoke));
  return areas.reduce((sum, area) => sum.add(area)).normalize();
}

/** List the edges of a mesh's flat faces, as pairs of vertices. */
export function edgesOf({ faces, flat }) {
  const sides = faces.slice(0, flat).flatMap((face) => face.map((to, n) => [face.at(n - 1), to]));
  return [...new Map(sides.map((ends) => [`${ends.toSorted()}`, ends])).values()];
}

/** Corner n of a box is on the high side of axis k if bit k of n is set. */
export function cornersOf(box) {
  return Array.from({ length: 8 }, (_, n) => [0, 1, 2].map((k) => box[(n >> k) & 1][k]));
}

/** Return the first block that a ray meets, or null. */
export function blockAlong(drawing, poses, { origin, direction }, isShown = () => true) {
  let [first, nearest] = [null, Infinity];
  poses.forEach((pose, block) => {
    if (!isShown(block)) return;
    // Most blocks are ruled out by a ball around them.
    const [x, y, z] = [pose[0] - origin.x, pose[1] - origin.y, pose[2] - origin.z];
    const ahead = x * direction.x + y * direction.y + z * direction.z;
    const radius =
      Math.hypot(...drawing.sizes[block]) * drawing.meshes[drawing.shapes[block]].reach;
    if (x * x + y * y + z * z - ahead * ahead > radius * radius || ahead - radius > nearest) return;
    // The ray is inside a convex body from the last face that it enters to the first that it leaves.
    let [enters, leaves] = [-Infinity, Infinity];
    for (const { corners, normal } of facesOf(drawing, block, pose)) {
      const [gap, speed] = [corners[0].clone().sub(origin).dot(normal), direction.dot(normal)];
      if (speed < 0) enters = Math.max(enters, gap / speed);
      else leaves = Math.min(leaves, gap / Math.abs(speed));
    }
    if (enters <= leaves && enters < nearest) [first, nearest] = [block, enters];
  });
  return first;
}

/** Return the drawing's bounds, widened to hold the blocks that have rolled or slid out of them. */
export function holding({ bounds: [low, high], sizes }, poses) {
  const farthest = FOLLOWED * Math.max(...high.map((at, k) => at - low[k]));
  const [from, to] = [[...low], [...high]];
  poses.forEach((pose, block) => {
    if (pose[2] < low[2]) return; // It has dropped off the deck.
    const reach = Math.min(...sizes[block]) / 2;
    for (const k of [0, 1]) {
      from[k] = clamp(pose[k] - reach, low[k] - farthest, from[k]);
      to[k] = clamp(pose[k] + reach, to[k], high[k] + farthest);
    }
  });
  return [from, to];
}

/** Return how far the point of a block that has moved most is from where it started. */
export function movement(drawing, block, pose) {
  const [from, to] = [drawing.start[block], pose].map((at) => verticesOf(drawing, block, at));
  return Math.max(...from.map((vertex, n) => vertex.distanceTo(to[n])));
}

/** Return a function from a time to the poses of the blocks that are there. */
export function posesInTime({ film, start, judged, origin, width }) {
  if (!film) return () => start.slice(0, judged);
  const frames = film.times.map(() => start.map(() => []));
  film.steps.forEach((steps, track) => {
    const block = Math.floor(track / 7);
    let value = start[block][track % 7];
    steps.forEach((step, frame) => frames[frame][block].push((value += step * film.grain)));
  });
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
  const centre = [0, 1, 2].map((k) => mix(from[k], to[k], share));
  return [...centre, ...turnOf(from).slerp(turnOf(to), share).toArray()];
}
