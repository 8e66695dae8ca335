// The choice of camera. A lens is "3D", or the axis that runs across a flat view: 0 for x, 1 for y.

import { chooser } from "../dom.js";
import { hasWebgl, orbitView } from "./boxes-orbit.js";
import { sideView } from "./boxes-side.js";

export const firstLens = (across = 0) => (hasWebgl() ? "3D" : across);

export const openCamera = (lens, drawing, screen, redraw) =>
  lens === "3D" ? orbitView(drawing, screen, redraw) : sideView(drawing, screen, lens);

/** Return the buttons for a corner of the screen. */
export function lensChooser(lens, choose) {
  const options = [hasWebgl() && ["3D", "3D"], [0, "Front"], [1, "Side"]].filter(Boolean);
  const buttons = chooser("Camera", options, lens, choose);
  buttons.classList.add("corner");
  return buttons;
}
