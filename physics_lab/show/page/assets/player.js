// Play, pause, scrub and slow motion, for any view.
//
// A kind's module exports `view`, a function of {drawing, rule, engine, screen, redraw}, which puts
// its canvases in `screen` and returns:
//
//   duration     seconds of replay, or 0 for a still
//   draw(time)   paints a moment, and returns its caption
//   extras(seek) elements to go under the controls
//   key(event)   optional: handles a key, and tells whether it did
//   close()      optional

import { chooser, clamp, fill, h, present } from "./dom.js";

const SPEEDS = [
  [1, "Full speed"],
  [0.5, "½ speed"],
  [0.25, "¼ speed"],
  [0.1, "⅒ speed"],
];
const STEP = 1 / 24; // Seconds that an arrow key moves by.
const LEAST_SCREEN = 110; // Pixels. In less, as in a collapsed frame, a view's margins leave no room.
const LINGER = 900; // Milliseconds for which the end of a replay, or a still, is left to be seen.
let speed = 1; // Kept from case to case.

/** Fill `theatre` with a player for a case's `drawings`, of which each engine has one. */
export function openTheatre(theatre, makeView, { drawings, rule }, label, ended = () => {}) {
  const engines = drawings.map(({ engine }, n) => [n, engine]);
  let player = null;

  function show(chosen) {
    player?.close();
    fill(theatre);
    player = openPlayer(theatre, makeView, { ...drawings[chosen], rule }, label, ended);
    if (engines.length < 2) return;
    const again = (n) => show(n).querySelector("[aria-pressed=true]").focus();
    const picker = chooser("Engine", engines, chosen, again);
    picker.prepend(h("span", { class: "quiet small" }, "The replay by"));
    theatre.prepend(picker);
    return picker;
  }

  show(0);
  return {
    start: () => player.start(),
    key: (event) => player.key(event),
    redraw: () => player.redraw(),
    close: () => player.close(),
  };
}

/** Put a view in `theatre`, with its controls. `ended` is called a moment after it has played. */
function openPlayer(theatre, makeView, given, label, ended) {
  const screen = h("div", { class: "screen", tabindex: 0, role: "group", "aria-label": label });
  const caption = h("p", { class: "caption" });
  theatre.append(screen);
  let time = 0;
  let request = null; // Of the next animation frame, while playing.
  let lingering = null;
  const view = makeView({ ...given, screen, redraw });

  const play = h("button", { type: "button", class: "play", click: toggle });
  const clock = h("output", { "aria-live": "off" });
  const slider = h("input", {
    type: "range",
    min: 0,
    max: view.duration,
    step: "any",
    "aria-label": "Time",
    input: () => seek(view.duration - slider.value < 1e-9 ? view.duration : +slider.value),
  });
  const speeds = h(
    "select",
    { "aria-label": "Speed", change: () => (speed = +speeds.value) },
    SPEEDS.map(([value, text]) => h("option", { value, selected: value === speed }, text)),
  );
  const transport = h("div", { class: "bar-of-controls transport" }, play, slider, clock, speeds);
  theatre.append(...present([view.duration > 0 && transport, caption, view.extras(seek)]));

  function redraw() {
    if (Math.min(screen.clientWidth, screen.clientHeight) < LEAST_SCREEN) return;
    caption.textContent = view.draw(time);
    slider.value = time;
    clock.value = `${time.toFixed(2)} s`;
    slider.setAttribute("aria-valuetext", clock.value);
    play.textContent = request ? "Pause" : time < view.duration ? "▶\ufe0e Play" : "↺ Again";
  }

  function pause() {
    cancelAnimationFrame(request);
    clearTimeout(lingering);
    request = null;
  }

  function seek(to) {
    pause();
    time = clamp(to, 0, view.duration);
    redraw();
  }

  function toggle() {
    if (request) seek(time);
    else start();
  }

  function start() {
    pause();
    if (time >= view.duration) time = 0;
    let before;
    const advance = (now) => {
      time = Math.min(time + (speed * (now - (before ?? now))) / 1000, view.duration);
      before = now;
      request = time < view.duration ? requestAnimationFrame(advance) : null;
      if (!request) lingering = setTimeout(ended, LINGER);
      redraw();
    };
    request = requestAnimationFrame(advance);
    redraw();
  }

  function key(event) {
    if (view.key?.(event)) return true;
    const steering = screen.contains(event.target) || transport.contains(event.target);
    const action = {
      " ": !event.target.matches("button, summary, [type=checkbox]") && toggle,
      ArrowLeft: () => seek(time - STEP),
      ArrowRight: () => seek(time + STEP),
      Home: steering && (() => seek(0)),
      End: steering && (() => seek(view.duration)),
    }[event.key];
    if (action) action();
    return Boolean(action);
  }

  const resizing = new ResizeObserver(redraw); // It also fires once, for the first drawing.
  resizing.observe(screen);
  return {
    start,
    key,
    redraw,
    close() {
      pause();
      resizing.disconnect();
      view.close?.();
    },
  };
}
