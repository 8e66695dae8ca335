// What the 3D view shows: the blocks, the floor or the deck, the container and the light.

import * as THREE from "../../three/three.min.js";
import { themed } from "../canvas.js";
import { cornersOf, edgesOf, normalOf, placing, vector, verticesOf } from "./boxes-geometry.js";

const UNSEEN = 1e-6; // The size of a block that is left out. It keeps its place in its batch.
// Behind their own edges, which would otherwise flicker.
const BEHIND_EDGES = { polygonOffset: true, polygonOffsetFactor: 1, polygonOffsetUnits: 1 };

/** `sunward` is the direction from which the light comes. */
export function buildScene(drawing, middle, radius, sunward) {
  const sun = new THREE.DirectionalLight(0xffffff, 1.5);
  sun.position.copy(middle).addScaledVector(sunward, 4 * radius);
  sun.target.position.copy(middle);
  sun.castShadow = true;
  sun.shadow.mapSize.set(1024, 1024);
  sun.shadow.radius = 2;
  const span = 1.6 * radius;
  Object.assign(sun.shadow.camera, { left: -span, right: span, top: span, bottom: -span });
  Object.assign(sun.shadow.camera, { near: radius, far: 9 * radius });
  const sky = new THREE.HemisphereLight(0xffffff, 0xcfcac0, 2.1);
  sky.position.set(0, 0, 1);

  const surface = new THREE.MeshLambertMaterial(BEHIND_EDGES);
  const counts = drawing.meshes.map(() => 0);
  const instances = drawing.shapes.map((shape) => counts[shape]++);
  const batches = drawing.meshes.map(
    (mesh, shape) => new THREE.InstancedMesh(geometryOf(mesh), surface, counts[shape]),
  );
  const pairs = drawing.meshes.map((mesh) => edgesOf(mesh).flat());
  const room = drawing.shapes.reduce((sum, shape) => sum + 3 * pairs[shape].length, 0);
  const edges = lines(new Float32Array(room), { color: 0x3a2a14, transparent: true, opacity: 0.6 });
  for (const batch of batches) Object.assign(batch, { castShadow: true, frustumCulled: false });
  edges.frustumCulled = false;

  const scenery = [
    ...(drawing.deck ? deck(drawing.deck) : floor(middle, radius)),
    ...(drawing.container ? container(drawing.container) : []),
  ];
  const scene = new THREE.Scene().add(sun, sun.target, sky, ...scenery, ...batches, edges);

  return {
    scene,
    arrange(poses, colours) {
      const ends = edges.geometry.getAttribute("position");
      let end = 0;
      for (const batch of batches) batch.count = 0;
      poses.forEach((pose, block) => {
        const batch = batches[drawing.shapes[block]];
        const size = drawing.sizes[block].map((side) => (colours[block] ? side : UNSEEN));
        batch.setMatrixAt(batch.count, placing(size, pose));
        batch.setColorAt(batch.count++, new THREE.Color(colours[block] ?? 0));
        batch.instanceMatrix.needsUpdate = batch.instanceColor.needsUpdate = true;
        if (!colours[block]) return;
        const vertices = verticesOf(drawing, block, pose);
        for (const vertex of pairs[drawing.shapes[block]]) ends.setXYZ(end++, ...vertices[vertex]);
      });
      edges.geometry.setDrawRange(0, end);
      ends.needsUpdate = true;
      for (const { name, material } of scenery) if (name) material.color.set(themed(name));
    },
    /** Read the poses back from what was drawn. */
    drawnPoses: () =>
      drawing.shapes.flatMap((shape, block) => {
        if (instances[block] >= batches[shape].count) return [];
        const [matrix, centre, turn] = [new THREE.Matrix4(), vector([]), new THREE.Quaternion()];
        batches[shape].getMatrixAt(instances[block], matrix);
        matrix.decompose(centre, turn, vector([]));
        return [[...centre, ...turn]];
      }),
    close() {
      for (const each of scene.children)
        for (const part of [each, each.geometry, each.material]) part?.dispose?.();
    },
  };
}

/** Cut a mesh into triangles. The facets of a curved surface share their normals. */
function geometryOf({ vertices, faces, flat }) {
  const normals = faces.map((face) => normalOf(face.map((vertex) => vector(vertices[vertex]))));
  const smooth = vertices.map(() => new THREE.Vector3());
  faces.forEach((face, n) => n < flat || face.forEach((vertex) => smooth[vertex].add(normals[n])));
  const corners = faces.flatMap((face, n) =>
    face
      .slice(2)
      .flatMap((last, k) => [face[0], face[k + 1], last])
      .map((vertex) => [vertices[vertex], n < flat ? normals[n] : smooth[vertex].normalize()]),
  );
  const attribute = (k) =>
    new THREE.BufferAttribute(new Float32Array(corners.flatMap((corner) => [...corner[k]])), 3);
  return new THREE.BufferGeometry()
    .setAttribute("position", attribute(0))
    .setAttribute("normal", attribute(1));
}

// A piece of scenery is named for its colour in the theme.

function floor(middle, radius) {
  const cell = 10 ** Math.max(0, Math.ceil(Math.log10(radius / 20)));
  const cells = 2 * Math.ceil((1.25 * radius) / cell);
  const grid = new THREE.GridHelper(cells * cell, cells, 0xffffff, 0xffffff).rotateX(Math.PI / 2);
  const shadows = new THREE.Mesh(
    new THREE.PlaneGeometry(8 * radius, 8 * radius),
    new THREE.ShadowMaterial({ opacity: 0.16, depthWrite: false }),
  );
  for (const flat of [grid, shadows]) flat.position.set(middle.x, middle.y, -radius / 2000);
  return [Object.assign(grid, { name: "line" }), Object.assign(shadows, { receiveShadow: true })];
}

function deck(box) {
  const slab = cuboid(box, BEHIND_EDGES);
  return [Object.assign(slab, { name: "deck", receiveShadow: true }), frame(box)];
}

/** Only the far walls are drawn, so that none hides the load. */
function container(box) {
  const walls = cuboid(box, { side: THREE.BackSide, transparent: true, opacity: 0.22 });
  walls.material.depthWrite = false;
  return [Object.assign(walls, { name: "fixed" }), frame(box)];
}

function cuboid([low, high], material) {
  const geometry = new THREE.BoxGeometry(...vector(high).sub(vector(low)));
  geometry.translate(...vector(low).lerp(vector(high), 0.5));
  return new THREE.Mesh(geometry, new THREE.MeshLambertMaterial(material));
}

function frame(box) {
  const corners = cornersOf(box);
  const ends = corners.flatMap((corner, n) =>
    [1, 2, 4].flatMap((bit) => (n & bit ? [] : [...corner, ...corners[n | bit]])),
  );
  return Object.assign(lines(new Float32Array(ends)), { name: "quiet" });
}

function lines(ends, material = {}) {
  return new THREE.LineSegments(
    new THREE.BufferGeometry().setAttribute("position", new THREE.BufferAttribute(ends, 3)),
    new THREE.LineBasicMaterial(material),
  );
}
