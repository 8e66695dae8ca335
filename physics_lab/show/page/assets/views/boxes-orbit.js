// Blocks in 3D, with three.js. Like the side view, it has draw, project, ray and close.
// `draw(poses, colours, bounds)` leaves out a block that has no colour.

import * as THREE from "../../three/three.min.js";
import { h, mix } from "../dom.js";
import { cornersOf, vector } from "./boxes-geometry.js";
import { buildScene } from "./boxes-scene.js";

// A page may hold only a few WebGL contexts, so a view that closes leaves its renderer to the next.
const idle = [];
let supported;

export function hasWebgl() {
  return (supported ??= idle.push(newRenderer()) && Boolean(idle[0]));
}

function newRenderer() {
  // Asked for here, since three.js logs an error when it is refused one.
  const canvas = h("canvas");
  const context = canvas.getContext("webgl2", { antialias: true, alpha: true });
  const renderer = context && new THREE.WebGLRenderer({ canvas, context, alpha: true });
  if (renderer) renderer.shadowMap.enabled = true;
  return renderer;
}

const middleOf = ([low, high]) => vector(low).lerp(vector(high), 0.5);

export function orbitView(drawing, screen, redraw, viewpoint) {
  const renderer = idle.pop() ?? newRenderer();
  const [low, high] = drawing.bounds.map(vector);
  const middle = middleOf(drawing.bounds);
  const radius = low.distanceTo(high) / 2;
  const bearing = (degrees, rise) => {
    const angle = ((degrees + 90 * drawing.across) * Math.PI) / 180;
    return new THREE.Vector3(Math.sin(angle), -Math.cos(angle), rise).normalize();
  };

  const build = () => buildScene(drawing, middle, radius, bearing(-30, 1.7));
  let built = build();

  const camera = new THREE.PerspectiveCamera(28, 1, radius / 20, radius * 400);
  camera.up.set(0, 0, 1);
  screen.prepend(renderer.domElement);
  const controls = new THREE.OrbitControls(camera, renderer.domElement);
  Object.assign(controls, {
    minDistance: radius / 3,
    maxDistance: radius * 100,
    maxPolarAngle: Math.PI / 2,
  });
  renderer.domElement.style.touchAction = "pan-y"; // A finger that goes up or down scrolls.
  const way = viewpoint.way ? vector(viewpoint.way) : bearing(20, drawing.rise ?? 0.26);
  controls.target.copy(middle);
  camera.position.copy(middle).addScaledVector(way, 4 * radius);
  controls.update();
  let held = drawing.bounds;
  let fitted = 0; // The distance at which those bounds filled the screen, at its last shape.
  controls.addEventListener("change", () => {
    const away = camera.position.clone().sub(controls.target);
    viewpoint.zoom = fitted ? away.length() / fitted : 1;
    viewpoint.way = [...away.normalize()];
    redraw();
  });

  /** Move in or out until the bounds just fill the screen, and then zoom as the user had. */
  function fitCamera() {
    const corners = cornersOf(held);
    const away = camera.position.clone().sub(controls.target);
    const place = () =>
      camera.position.copy(controls.target).add(away) && camera.updateMatrixWorld();
    away.setLength(fitted || 4 * radius);
    for (let round = 0; round < 6; round++) {
      place();
      const seen = corners.map((corner) => vector(corner).project(camera));
      const filled = Math.max(...seen.flatMap(({ x, y }) => [Math.abs(x), Math.abs(y)]));
      away.multiplyScalar(mix(1, filled / 0.88, 0.8));
    }
    fitted = away.length();
    away.multiplyScalar(viewpoint.zoom ?? 1);
    place();
  }

  function aim(bounds) {
    const moved = `${bounds}` !== `${held}`;
    if (moved) {
      const shift = middleOf(bounds).sub(middleOf(held));
      for (const point of [controls.target, camera.position]) point.add(shift);
      held = bounds;
    }
    const aspect = screen.clientWidth / screen.clientHeight;
    if (moved || aspect !== camera.aspect || !fitted) {
      camera.aspect = aspect;
      camera.updateProjectionMatrix();
      fitCamera();
    }
    camera.updateMatrixWorld();
  }

  function draw(poses, colours, bounds = drawing.bounds) {
    built.arrange(poses, colours);
    const size = [screen.clientWidth, screen.clientHeight].map((side) =>
      Math.round(side * devicePixelRatio),
    );
    const { width, height } = renderer.domElement;
    if (size[0] !== width || size[1] !== height) renderer.setSize(...size, false);
    aim(bounds);
    renderer.render(built.scene, camera);
  }

  return {
    draw,
    project(point) {
      const { x, y } = vector(point).project(camera);
      return [((1 + x) * screen.clientWidth) / 2, ((1 - y) * screen.clientHeight) / 2];
    },
    ray([x, y]) {
      const onFilm = [(2 * x) / screen.clientWidth - 1, 1 - (2 * y) / screen.clientHeight, 0];
      const direction = vector(onFilm).unproject(camera).sub(camera.position).normalize();
      return { origin: camera.position, direction };
    },
    drawnPoses: () => built.drawnPoses(),
    /** Follow a change in the drawing's shapes or scenery, and keep the camera where it is. */
    rebuild() {
      built.close();
      built = build();
    },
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
      built.close();
      renderer.domElement.remove();
      idle.push(renderer);
    },
  };
}
