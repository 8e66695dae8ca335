// Opening an example, a file of the command line or a dropped file, and downloading one.

import { button, fill, h } from "../dom.js";
import { recall, remember } from "../memory.js";
import { keep } from "./kept.js";
import { Refusal, ask, contents, offered, onRefusal } from "./server.js";

const MOST_KEPT = 500_000; // Characters of opened files that the menu still has after a reload.

/**
 * Return the `controls` that open a case of one of `kinds`, and take a file that is dropped anywhere.
 * `open(keys, notes)` is given the case. `first(orAny)` opens the one that the command line names,
 * if that is new to this page, and tells whether it did.
 */
export function opener(kinds, open, { tell, refuse }, signal) {
  const ours = ({ kind }) => kinds.includes(kind);
  const listed = contents.cases.map((each, index) => ({ ...each, index })).filter(ours);
  const kept = `files of ${kinds}`;
  let added = recall(kept) ?? []; // Entries that hold their own `keys` and `notes`.
  let opening = null; // Aborted when something else is opened.

  const menu = h("select", { "aria-label": "Case to open" });
  const chosen = button("Open", () => openEntry([...added, ...listed][menu.value]));
  const input = h("input", { type: "file", hidden: true, change: () => read(input.files[0]) });

  function list() {
    const entries = [...added, ...listed];
    const groups = new Map(entries.map(({ source }) => [source, h("optgroup", { label: source })]));
    entries.forEach(({ source, name }, value) =>
      groups.get(source).append(h("option", { value }, name)),
    );
    fill(menu, [...groups.values()]);
    menu.hidden = chosen.hidden = !entries.length;
  }

  /** Open the first case of what `get(signal)` finds. With `file`, they all go on the menu. */
  async function openFrom(name, get, file = false) {
    opening?.abort();
    const own = (opening = new AbortController()).signal;
    tell(`Opening ${name}…`);
    try {
      const found = await get(own);
      if (own.aborted) return;
      tell();
      const { cases, notes = [] } = found.question ? await readingOf(name, found, own) : found;
      const fitting = cases.filter(ours);
      if (!fitting.length)
        throw new Refusal(`${name} has a ${cases[0].kind} case. Open it in that game's tab.`);
      if (file || found.question) {
        const entries = fitting.map((keys) => ({ source: name, name: keys.name, keys, notes }));
        added = [...entries, ...added.filter(({ source }) => source !== name)];
        remember(kept, JSON.stringify(added).length < MOST_KEPT ? added : [], false);
        list();
      }
      const more = `This is the first of ${fitting.length} cases in ${name}. The menu has the rest.`;
      await open(fitting[0], fitting.length > 1 ? [more, ...notes] : notes, own);
    } catch (error) {
      onRefusal(refuse, "Not opened")(error);
    }
  }

  const openEntry = ({ source, name, keys, notes, index }) =>
    openFrom(keys ? name : source === "Examples" ? name : source, () =>
      keys ? { cases: [keys], notes } : offered(index),
    );

  function read(file) {
    if (file) openFrom(file.name, (own) => upload(file, own), true).then(() => (input.value = ""));
  }

  const drop = (event) => {
    const [file, other] = event.dataTransfer.files;
    if (file) event.preventDefault();
    if (other) refuse("Drop one file at a time.");
    else read(file);
  };
  addEventListener("dragover", (event) => event.preventDefault(), { signal });
  addEventListener("drop", drop, { signal });
  signal.addEventListener("abort", () => opening?.abort());
  list();

  return {
    controls: [menu, chosen, button("File…", () => input.click()), input],
    /** Give up what is being opened. */
    cancel: () => opening?.abort(),
    async first(orAny = false) {
      const isNew = contents.given && listed[0]?.index === 0 && recall("given") !== contents.given;
      if (isNew || orAny) await openEntry(listed[0]);
      if (isNew && !signal.aborted) keep("given", contents.given);
      return isNew || orAny;
    },
  };
}

/** Ask which way a file is to be read. */
function readingOf(name, { question, readings }, signal) {
  return new Promise((resolve, reject) => {
    const choice = (reading) =>
      button(reading.words, () => {
        resolve(reading);
        dialog.close();
      });
    const dialog = showDialog(
      `How is ${name} to be read?`,
      h("p", {}, question),
      h("div", { class: "choices" }, readings.map(choice)),
    );
    dialog.addEventListener("close", () => reject(new Refusal("no reading was chosen.")));
    signal.addEventListener("abort", () => {
      reject(signal.reason);
      dialog.close();
    });
  });
}

export function showDialog(title, ...children) {
  const attributes = { class: "card", "aria-label": title, close: () => dialog.remove() };
  const dialog = h(
    "dialog",
    attributes,
    h("h2", {}, title),
    children,
    button("Cancel", () => dialog.close()),
  );
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

export async function upload(file, signal) {
  // Base64 takes four bytes for three.
  if (4 * file.size > 3 * contents.limit)
    throw new Refusal(`${file.name} is over the limit of ${(0.75 * contents.limit) >> 20} MiB.`);
  const url = await new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result);
    reader.onerror = () => reject(new Refusal(`${file.name} cannot be read.`));
    reader.readAsDataURL(file);
  });
  return ask("read", { name: file.name, content: url.split(",")[1] ?? "" }, signal);
}

/** Download the file that a task makes. Returns what the task has to say of it. */
export async function download(task, request) {
  const { name, text, notes = [] } = await ask(task, request);
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  return [`Saved as ${name}.`, ...notes];
}
