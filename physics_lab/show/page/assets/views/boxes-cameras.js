// The choice of camera. A lens is "3D", or the axis that runs across a flat view: 0 for x, 1 for y.

import { chooser } from "../dom.js";
import { hasWebgl, orbitView } from "./boxes-orbit.js";
import { sideView } from "./boxes-side.js";

/**
 * A `viewpoint` outlives its camera. It has the `lens` and, once the 3D view has been turned, the
 * `way` from the stack to the camera and the `zoom`.
 */
export function openCamera(viewpoint, drawing, screen, redraw) {
  viewpoint.lens ??= "3D";
  if (viewpoint.lens === "3D" && !hasWebgl()) viewpoint.lens = drawing.across ?? 0;
  return viewpoint.lens === "3D"
    ? orbitView(drawing, screen, redraw, viewpoint)
    : sideView(drawing, screen, viewpoint.lens);
}

/** Return the buttons for a corner of the screen. A camera must have been opened. */
export function lensChooser(viewpoint, changed) {
  const options = [hasWebgl() && ["3D", "3D"], [0, "Front"], [1, "Side"]].filter(Boolean);
  const buttons = chooser("Camera", options, viewpoint.lens, (lens) => {
    viewpoint.lens = lens;
    changed();
  });
  buttons.classList.add("corner");
  return buttons;
}
