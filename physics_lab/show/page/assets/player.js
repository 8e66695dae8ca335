// A case's replay, for any view.
//
// A kind's module exports `view`, a function of {drawing, kept, engine, screen, redraw}, which puts
// its canvases in `screen` and returns:
//
//   duration     seconds of replay, or 0 for a still
//   draw(time)   paints a moment, and returns its caption
//   extras(seek) elements to go under the controls
//   key(event)   optional: handles a key, and tells whether it did
//   close()      optional
//
// `kept` is the view's to write in, and outlives a change of engine. It starts with the `rule` to
// show. The module may also export `appendix(drawing, signal)`, for an element under the verdicts.

import { chooser, fill, h, present } from "./dom.js";
import { openTransport } from "./transport.js";

const LEAST_SCREEN = 110; // Pixels. In less, as in a collapsed frame, a view's margins leave no room.

/** Fill `theatre` with a player for a case's `drawings`, of which each engine has one. */
export function openTheatre(
  theatre,
  makeView,
  { drawings, rule, sought },
  label,
  ended = () => {},
) {
  const engines = drawings.map(({ engine }, n) => [n, engine]);
  const kept = { rule, sought };
  let player = null;

  function show(chosen) {
    const time = player?.time() ?? 0;
    player?.close();
    fill(theatre);
    player = openPlayer(theatre, makeView, { ...drawings[chosen], kept }, label, ended);
    if (time) player.seek(time);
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

/** Put a view in `theatre`, with its controls. */
function openPlayer(theatre, makeView, given, label, ended) {
  const screen = h("div", { class: "screen", tabindex: 0, role: "group", "aria-label": label });
  const caption = h("p", { class: "caption" });
  theatre.append(screen);
  const transport = openTransport(redraw, ended);
  const view = makeView({ ...given, screen, redraw });
  transport.load(view.duration);
  theatre.append(
    ...present([caption, view.duration > 0 && transport.element, view.extras(transport.seek)]),
  );

  function redraw() {
    if (Math.min(screen.clientWidth, screen.clientHeight) < LEAST_SCREEN) return;
    caption.textContent = view.draw(transport.time());
  }

  const resizing = new ResizeObserver(redraw); // It also fires once, for the first drawing.
  resizing.observe(screen);
  return {
    ...transport,
    redraw,
    key: (event) => view.key?.(event) || transport.key(event, screen.contains(event.target)),
    close() {
      transport.pause();
      resizing.disconnect();
      view.close?.();
    },
  };
}
