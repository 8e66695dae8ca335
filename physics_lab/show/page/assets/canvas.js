// Painting on a 2D canvas, in CSS pixels and the colours of the theme.

import { clamp } from "./dom.js";

const FONT = getComputedStyle(document.body).fontFamily;

export function themed(name) {
  return getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();
}

/** Size a canvas to its box, wipe it, and return its context and its size. */
export function freshPen(canvas, width = canvas.clientWidth, height = canvas.clientHeight) {
  canvas.width = Math.round(width * devicePixelRatio);
  canvas.height = Math.round(height * devicePixelRatio);
  const pen = canvas.getContext("2d");
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.lineJoin = "round";
  pen.textAlign = "center";
  pen.textBaseline = "middle";
  return { pen, width, height };
}

export function trace(pen, points, closed = false) {
  pen.beginPath();
  for (const [x, y] of points) pen.lineTo(x, y);
  if (closed) pen.closePath();
}

export function traceCircle(pen, [x, y], radius) {
  pen.beginPath();
  pen.arc(x, y, Math.max(radius, 0), 0, 2 * Math.PI);
}

export function fillWith(pen, colour, opacity = 1) {
  pen.save();
  pen.globalAlpha *= opacity;
  pen.fillStyle = colour;
  pen.fill();
  pen.restore();
}

export function strokeWith(pen, colour, width, dashes = []) {
  pen.strokeStyle = colour;
  pen.lineWidth = width;
  pen.setLineDash(dashes);
  pen.stroke();
  pen.setLineDash([]);
}

/** Stroke with a rim, so that the line reads on any background. */
export function strokeClearly(pen, colour, width, dashes = []) {
  strokeWith(pen, themed("card"), width + 2.5);
  strokeWith(pen, colour, width, dashes);
}

export function write(pen, text, [x, y], size, colour, weight = 600) {
  pen.font = `${weight} ${size}px ${FONT}`;
  pen.fillStyle = colour;
  pen.fillText(text, x, y);
}

/** Write a label in a box near `at`, within the canvas, with a line to what it names. */
export function tag(pen, text, at, target, colour) {
  const shown = text.length > 44 ? `${text.slice(0, 25)}…${text.slice(-18)}` : text;
  pen.font = `600 13px ${FONT}`;
  const half = pen.measureText(shown).width / 2 + 8;
  const x = clamp(at[0], half + 4, pen.canvas.clientWidth - half - 4);
  const y = clamp(at[1], 16, pen.canvas.clientHeight - 16);
  trace(pen, [target, [x, y]]);
  strokeWith(pen, colour, 1.25);
  pen.beginPath();
  pen.roundRect(x - half, y - 12, 2 * half, 24, 6);
  fillWith(pen, themed("card"));
  strokeWith(pen, colour, 1.25);
  write(pen, shown, [x, y + 1], 13, colour);
}

/** Find the two frames around a fractional frame number, and how far it is between them. */
export function between(frames, number) {
  const at = clamp(number, 0, frames.length - 1);
  return [frames[Math.floor(at)], frames[Math.ceil(at)], at % 1];
}
