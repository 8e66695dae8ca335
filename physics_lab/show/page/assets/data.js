// The report's data. Details and drawings stay packed until their case is opened.

export const report = JSON.parse(document.getElementById("data").textContent);
export const replayed = new Set(report.replayed);
report.cases.forEach((row, index) => (row.index = index));

async function unpack(text) {
  const bytes = Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
  const stream = new Response(bytes).body.pipeThrough(new DecompressionStream("deflate"));
  return new Response(stream).json();
}

/** Return a case's details, its view and, if there was room, its drawings and scenario. */
export async function loadCase(index) {
  const batch = await unpack(report.details[Math.floor(index / report.batch)]);
  const drawn = report.drawings[index] && (await unpack(report.drawings[index]));
  const { script } = report.kinds[report.cases[index].kind];
  const { view, appendix } = script ? await import(script) : {};
  return { ...batch[index % report.batch], ...drawn, view, appendix };
}

/** Return, for each case, the names of its blocks. */
export const loadNames = () => unpack(report.names);
