// Boxes in 3D, with three.js. Like the side view, it has draw, project and close.

import * as THREE from "../../three/three.min.js";
import { themed } from "../canvas.js";
import { h, mix } from "../dom.js";
import { BOX_EDGES, cornersOf } from "./boxes-geometry.js";

let sharedRenderer; // A page may hold only a few WebGL contexts, so every case uses this one.

/** Return the renderer, or null where there is no WebGL. */
export function webglRenderer() {
  if (sharedRenderer === undefined) {
    // Asked for here, since three.js logs an error when it is refused one.
    const canvas = h("canvas");
    const context = canvas.getContext("webgl2", { antialias: true, alpha: true });
    sharedRenderer = context && new THREE.WebGLRenderer({ canvas, context, alpha: true });
    if (sharedRenderer) sharedRenderer.shadowMap.enabled = true;
  }
  return sharedRenderer;
}

export function orbitView(drawing, screen, redraw) {
  const renderer = webglRenderer();
  const [low, high] = drawing.bounds.map((corner) => new THREE.Vector3(...corner));
  const middle = low.clone().lerp(high, 0.5);
  const radius = low.distanceTo(high) / 2;
  const bearing = (degrees, rise) => {
    const angle = ((degrees + 90 * drawing.across) * Math.PI) / 180;
    return new THREE.Vector3(Math.sin(angle), -Math.cos(angle), rise).normalize();
  };

  const sun = new THREE.DirectionalLight(0xffffff, 1.5);
  sun.position.copy(middle).addScaledVector(bearing(-30, 1.7), 4 * radius);
  sun.target.position.copy(middle);
  sun.castShadow = true;
  sun.shadow.mapSize.set(1024, 1024);
  sun.shadow.radius = 2;
  const span = 1.6 * radius;
  Object.assign(sun.shadow.camera, {
    left: -span,
    right: span,
    top: span,
    bottom: -span,
    near: radius,
    far: 9 * radius,
  });
  const sky = new THREE.HemisphereLight(0xffffff, 0xcfcac0, 2.1);
  sky.position.set(0, 0, 1);

  const cell = 10 ** Math.max(0, Math.ceil(Math.log10(radius / 20)));
  const cells = 2 * Math.ceil((1.25 * radius) / cell);
  const grid = new THREE.GridHelper(cells * cell, cells, 0xffffff, 0xffffff).rotateX(Math.PI / 2);
  const floor = new THREE.Mesh(
    new THREE.PlaneGeometry(8 * radius, 8 * radius),
    new THREE.ShadowMaterial({ opacity: 0.16, depthWrite: false }),
  );
  floor.receiveShadow = true;
  for (const flat of [grid, floor]) flat.position.set(middle.x, middle.y, -radius / 2000);

  const surface = new THREE.MeshLambertMaterial({
    polygonOffset: true,
    polygonOffsetFactor: 1,
    polygonOffsetUnits: 1,
  });
  const boxes = new THREE.InstancedMesh(new THREE.BoxGeometry(), surface, drawing.sizes.length);
  boxes.castShadow = true;
  const ends = new THREE.BufferAttribute(new Float32Array(drawing.sizes.length * 72), 3);
  const edges = new THREE.LineSegments(
    new THREE.BufferGeometry().setAttribute("position", ends),
    new THREE.LineBasicMaterial({ color: 0x3a2a14, transparent: true, opacity: 0.6 }),
  );
  boxes.frustumCulled = edges.frustumCulled = false;
  const scene = new THREE.Scene().add(sun, sun.target, sky, grid, floor, boxes, edges);

  const camera = new THREE.PerspectiveCamera(28, 1, radius / 20, radius * 60);
  camera.up.set(0, 0, 1);
  screen.prepend(renderer.domElement);
  const controls = new THREE.OrbitControls(camera, renderer.domElement);
  Object.assign(controls, {
    minDistance: radius / 3,
    maxDistance: radius * 20,
    maxPolarAngle: Math.PI / 2,
  });
  controls.target.copy(middle);
  camera.position.copy(middle).addScaledVector(bearing(20, 0.26), 4 * radius);
  controls.update();
  fitCamera();
  controls.addEventListener("change", redraw);

  /** Move in or out until the bounds just fill the screen. */
  function fitCamera() {
    const corners = cornersOf(high.clone().sub(low).toArray(), [...middle.toArray(), 0, 0, 0, 1]);
    for (let round = 0; round < 4; round++) {
      aim();
      const seen = corners.map((corner) => new THREE.Vector3(...corner).project(camera));
      const filled = Math.max(...seen.flatMap(({ x, y }) => [Math.abs(x), Math.abs(y)]));
      camera.position
        .sub(middle)
        .multiplyScalar(mix(1, filled / 0.88, 0.8))
        .add(middle);
    }
  }

  function aim() {
    camera.aspect = screen.clientWidth / screen.clientHeight || 1;
    camera.updateProjectionMatrix();
    camera.updateMatrixWorld();
  }

  function draw(poses, colours) {
    const matrix = new THREE.Matrix4();
    poses.forEach((pose, block) => {
      const size = drawing.sizes[block];
      const turn = new THREE.Quaternion().fromArray(pose, 3).normalize();
      matrix.compose(new THREE.Vector3().fromArray(pose), turn, new THREE.Vector3(...size));
      boxes.setMatrixAt(block, matrix);
      boxes.setColorAt(block, new THREE.Color(colours[block]));
      const corners = cornersOf(size, pose);
      ends.set(
        BOX_EDGES.flat().flatMap((corner) => corners[corner]),
        block * 72,
      );
    });
    boxes.count = poses.length;
    edges.geometry.setDrawRange(0, poses.length * 24);
    boxes.instanceMatrix.needsUpdate = boxes.instanceColor.needsUpdate = ends.needsUpdate = true;
    grid.material.color.set(themed("line"));
    const size = [screen.clientWidth, screen.clientHeight].map((side) =>
      Math.round(side * devicePixelRatio),
    );
    const { width, height } = renderer.domElement;
    if (size[0] !== width || size[1] !== height) renderer.setSize(...size, false);
    aim();
    renderer.render(scene, camera);
  }

  return {
    draw,
    project(point) {
      const { x, y } = new THREE.Vector3(...point).project(camera);
      return [((1 + x) * screen.clientWidth) / 2, ((1 - y) * screen.clientHeight) / 2];
    },
    /** Read the poses back from what was drawn. */
    drawnPoses: () =>
      Array.from({ length: boxes.count }, (_, block) => {
        const [matrix, centre, turn] = [
          new THREE.Matrix4(),
          new THREE.Vector3(),
          new THREE.Quaternion(),
        ];
        boxes.getMatrixAt(block, matrix);
        matrix.decompose(centre, turn, new THREE.Vector3());
        return [...centre.toArray(), ...turn.toArray()];
      }),
    key({ key, shiftKey }) {
      const turns = {
        ArrowLeft: () => controls.rotateLeft(0.15),
        ArrowRight: () => controls.rotateLeft(-0.15),
        ArrowUp: () => controls.rotateUp(0.1),
        ArrowDown: () => controls.rotateUp(-0.1),
      };
      const closer = () => controls.dollyIn(0.85);
      const action =
        (shiftKey && turns[key]) ||
        { "+": closer, "=": closer, "-": () => controls.dollyOut(0.85) }[key];
      if (action) action();
      return Boolean(action);
    },
    close() {
      controls.dispose();
      for (const { geometry, material } of [grid, floor, boxes, edges]) {
        geometry.dispose();
        material.dispose();
      }
      boxes.dispose();
      sun.dispose();
      renderer.domElement.remove();
    },
  };
}
