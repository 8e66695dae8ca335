// The report's data. Details and stages stay packed until their case is opened.

const report = JSON.parse(document.getElementById("data").textContent);
const replayed = new Set(report.replayed);
report.cases.forEach((row, index) => (row.index = index));

async function unpack(text) {
  const bytes = Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
  const stream = new Response(bytes).body.pipeThrough(new DecompressionStream("deflate"));
  return new Response(stream).json();
}

/** Return a case's details and, if the page had room for them, its stage and its scenario. */
async function loadCase(index) {
  const batch = await unpack(report.details[Math.floor(index / report.batch)]);
  const drawing = report.stages[index] && (await unpack(report.stages[index]));
  return { ...batch[index % report.batch], ...drawing };
}

/**
 * The views, by name. Each is a function of ({stage, rule, engine, screen, redraw}), which puts
 * its canvases in `screen` and returns:
 *
 *   duration     seconds of replay, or 0 for a still
 *   draw(time)   paints a moment, and returns its caption
 *   extras(seek) elements to go under the controls
 *   key(event)   optional: handles a key, and tells whether it did
 *   close()      optional
 */
const views = {};
