// Animations that a game waits for, and that a player can cut short.

const running = new Set();

/** End every animation at once. Tell whether there was one. */
export function hurry() {
  const any = running.size > 0;
  for (const finish of running) finish();
  return any;
}

/** Call `draw(time)` from 0 to `duration`. Resolves after the last, with whether it was cut short. */
export function animate(duration, draw, speed = 1) {
  return new Promise((resolve) => {
    let [began, request] = [null, null];
    const finish = (hurried = true) => {
      running.delete(finish);
      cancelAnimationFrame(request);
      draw(duration);
      resolve(hurried);
    };
    const frame = (now) => {
      const time = (speed * (now - (began ??= now))) / 1000;
      if (time >= duration) return finish(false);
      draw(time);
      request = requestAnimationFrame(frame);
    };
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return finish();
    running.add(finish);
    request = requestAnimationFrame(frame);
  });
}

/** Play a report's view of a judged case in `screen`, over whatever is there. */
export async function replayOver(screen, view, { drawings }, say, speed) {
  const layer = document.createElement("div");
  layer.className = "layer";
  screen.append(layer);
  const shown = view({ ...drawings[0], screen: layer });
  await animate(shown.duration, (time) => layer.clientWidth && say(shown.draw(time)), speed);
  layer.remove();
}
