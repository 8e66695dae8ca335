// Opening an example, a file of the command line or a dropped file, and saving a case.

import { button, fill, h } from "../dom.js";
import { keep, recall } from "./kept.js";
import { Refusal, ask, contents, offered, onRefusal } from "./server.js";

const SHEET = /\.(csv|tsv|txt|xlsx|ods)$/i;

/** Return the first case of the command line if it is of these kinds, and is new to this page. */
export async function newlyGiven(kinds) {
  if (!contents.given || !kinds.includes(contents.cases[0].kind)) return null;
  if (recall("given") === contents.given) return null;
  const keys = await offered(0);
  keep("given", contents.given);
  return keys;
}

/**
 * Return controls that open a case of one of `kinds`, and let a file be dropped on `area`.
 * `open(keys, notes)` is given the case, and `tell(sentence)` whatever went wrong.
 */
export function opener(area, kinds, open, tell) {
  const ours = ({ kind }) => kinds.includes(kind);
  const listed = contents.cases.map((each, index) => ({ ...each, get: () => offered(index) }));
  let entries = listed.filter(ours);
  let last = null; // The file that was read last.

  const menu = h("select", { "aria-label": "Case to open" });
  const click = () =>
    Promise.resolve(entries[menu.value].get())
      .then((keys) => open(keys, entries[menu.value].notes ?? []))
      .catch(onRefusal(tell));
  const opening = button("Open", click);
  const input = h("input", { type: "file", hidden: true, change: () => read(input.files[0]) });
  const origin = h(
    "select",
    { "aria-label": "What x, y and z are in the sheet", hidden: true, change: () => read(last) },
    h("option", { value: "" }, "x, y, z as the headings say"),
    h("option", { value: "centre" }, "x, y, z are centres"),
    h("option", { value: "corner" }, "x, y, z are corners"),
  );

  function list() {
    const groups = new Map(entries.map(({ source }) => [source, h("optgroup", { label: source })]));
    entries.forEach(({ source, name }, value) =>
      groups.get(source).append(h("option", { value }, name)),
    );
    fill(menu, [...groups.values()]);
    menu.hidden = opening.hidden = !entries.length;
  }

  function read(file) {
    if (!file) return;
    last = file;
    origin.hidden = !SHEET.test(file.name);
    upload(file, origin.value || null)
      .then(({ cases, notes }) => {
        const found = cases.filter(ours);
        if (!found.length)
          throw new Refusal(
            `${file.name} has a ${cases[0].kind} case. Open it in that game's tab.`,
          );
        const added = found.map((keys) => ({
          source: file.name,
          name: keys.name,
          notes,
          get: () => keys,
        }));
        entries = [...added, ...entries.filter(({ source }) => source !== file.name)];
        list();
        const more = `This is the first of ${found.length} cases in ${file.name}. The menu has the rest.`;
        return open(found[0], found.length > 1 ? [more, ...notes] : notes);
      })
      .catch(onRefusal(tell))
      .finally(() => (input.value = ""));
  }

  area.addEventListener("dragover", (event) => event.preventDefault());
  area.addEventListener("drop", (event) => {
    event.preventDefault();
    const [file, other] = event.dataTransfer.files;
    if (other) tell("Drop one file at a time.");
    else read(file);
  });
  list();
  const browse = button("File…", () => input.click());
  return [menu, opening, browse, input, origin];
}

async function upload(file, origin) {
  // Base64 takes four bytes for three.
  if (4 * file.size > 3 * contents.limit)
    throw new Refusal(`${file.name} is over the limit of ${(0.75 * contents.limit) >> 20} MiB.`);
  const url = await new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result);
    reader.onerror = () => reject(new Refusal(`${file.name} cannot be read.`));
    reader.readAsDataURL(file);
  });
  return ask("read", { name: file.name, content: url.split(",")[1] ?? "", origin });
}

/** Download a case as a scenario file. */
export async function save(keys) {
  const { name, text } = await ask("save", { case: keys });
  const href = URL.createObjectURL(new Blob([text], { type: "application/yaml" }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
