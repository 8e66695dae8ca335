// Play, pause, scrub and slow motion.

import { clamp, h } from "./dom.js";

const SPEEDS = [
  [1, "Full speed"],
  [0.5, "½ speed"],
  [0.25, "¼ speed"],
  [0.1, "⅒ speed"],
];
const STEP = 1 / 24; // Seconds that an arrow key moves by.
const LINGER = 900; // Milliseconds for which the end of a replay, or a still, is left to be seen.
let speed = 1; // Kept from case to case.

/** `changed` is called when the time has, and `ended` a moment after it has played to the end. */
export function openTransport(changed, ended) {
  let [time, duration] = [0, 0];
  let request = null; // Of the next animation frame, while playing.
  let lingering = null;

  const play = h("button", { type: "button", class: "play", click: toggle });
  const clock = h("output", { "aria-live": "off" });
  const slider = h("input", {
    type: "range",
    min: 0,
    step: "any",
    "aria-label": "Time",
    input: () => seek(duration - slider.value < 1e-9 ? duration : +slider.value),
  });
  const speeds = h(
    "select",
    { "aria-label": "Speed", change: () => (speed = +speeds.value) },
    SPEEDS.map(([value, text]) => h("option", { value, selected: value === speed }, text)),
  );
  const element = h("div", { class: "bar-of-controls transport" }, play, slider, clock, speeds);

  function show() {
    slider.value = time;
    clock.value = `${time.toFixed(2)} s`;
    slider.setAttribute("aria-valuetext", clock.value);
    play.textContent = request ? "Pause" : time && time >= duration ? "↺ Again" : "▶\ufe0e Play";
  }

  function pause() {
    cancelAnimationFrame(request);
    clearTimeout(lingering);
    request = null;
  }

  function seek(to) {
    pause();
    time = clamp(to, 0, duration);
    show();
    changed();
  }

  function toggle() {
    if (request) seek(time);
    else start();
  }

  function start() {
    pause();
    if (time >= duration) time = 0;
    let before;
    const advance = (now) => {
      time = Math.min(time + (speed * (now - (before ?? now))) / 1000, duration);
      before = now;
      request = time < duration ? requestAnimationFrame(advance) : null;
      if (!request) lingering = setTimeout(ended, LINGER);
      show();
      changed();
    };
    request = requestAnimationFrame(advance);
    show();
  }

  return {
    element,
    start,
    pause,
    seek,
    time: () => time,
    /** Stand at the start of a replay of so many seconds. */
    load(seconds) {
      pause();
      [time, duration, slider.max] = [0, seconds, seconds];
      play.disabled = slider.disabled = !seconds;
      show();
    },
    /** Handle a key, and tell whether it did. Home and End are the page's, unless `steering`. */
    key(event, steering) {
      steering ||= element.contains(event.target);
      const action = {
        " ": !event.target.matches("button, summary, [type=checkbox]") && toggle,
        ArrowLeft: () => seek(time - STEP),
        ArrowRight: () => seek(time + STEP),
        Home: steering && (() => seek(0)),
        End: steering && (() => seek(duration)),
      }[event.key];
      if (action) action();
      return Boolean(action);
    },
  };
}
