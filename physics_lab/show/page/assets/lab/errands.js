// What is done with the whole stack at the press of a button: saving it, and asking for advice.

import { button, h } from "../dom.js";
import { physical } from "./answers.js";
import { download, showDialog, upload } from "./files.js";
import { Refusal, ask, onRefusal } from "./server.js";

const PATIENCE = 1500; // Milliseconds for which Save waits for the verdict that it would expect.
const MOST_DESCRIBED = 20;

/** A short stand-in for the keys of a stack, to tell whether they have changed. */
const digestOf = (stack) =>
  [...JSON.stringify(physical(stack))].reduce(
    (sum, c) => (Math.imul(sum, 31) + c.charCodeAt(0)) | 0,
    0,
  );

/** `described` has, for the description of each stack that was opened, the digest of that stack. */
export function openErrands(editor, answers, described, signal) {
  const { state, tell, refuse } = editor;
  let advising = null;

  async function save() {
    const { stack } = state;
    const isJudged = () => state.stack === stack && state.fresh;
    for (let waited = 0; !stack.expect && !isJudged() && waited < PATIENCE; waited += 50)
      await new Promise((resume) => setTimeout(resume, 50));
    const { description, ...rest } = stack;
    const outdated =
      Object.hasOwn(described, description) && described[description] !== digestOf(stack);
    const expect = stack.expect ?? ((isJudged() && state.seen?.pin) || undefined);
    const said = await download("save", {
      case: { ...(outdated ? rest : stack), expect },
      comment: outdated ? `Before it was changed: ${description}` : "",
    });
    tell(
      ...said,
      !expect && "There is no verdict on it, so it expects nothing.",
      stack.expect && answers.unmet() && `It keeps its expectation, and fails: ${answers.unmet()}`,
      outdated && "Its description was of the stack as opened, and is now a comment.",
    );
  }

  /** A change to the stack, or another question, ends the wait. */
  const advise = (task, doing, lead, take) => () => {
    advising?.abort();
    advising = new AbortController();
    if (!state.stack.blocks.length) return refuse("There are no blocks. Add one.");
    tell(doing);
    ask(task, { case: state.stack }, advising.signal).then(take, onRefusal(refuse, lead));
  };
  const mend = advise("mend", "Looking for a way to mend it…", "Not mended", (found) => {
    if (found.mended) editor.commit(found.case);
    tell(...found.notes);
  });
  const takeAway = advise("removable", "Trying it without each block…", "No advice", (found) => {
    state.removable = found.blocks;
    editor.choose(state.chosen);
    tell(...found.notes);
  });

  async function editAsText() {
    const { text } = await ask("save", { case: state.stack });
    const area = h("textarea", { "aria-label": "The scenario", spellcheck: "false" }, text);
    const complaint = h("p", { class: "refusal", role: "alert" });
    const apply = async () => {
      const { cases } = await upload(new File([area.value], "scenario.yaml"));
      if (cases.length > 1) throw new Refusal(`there are ${cases.length} cases. Keep one.`);
      const { case: stack, notes } = await ask("editable", { case: cases[0] });
      if (!dialog.open) return;
      editor.commit(stack);
      tell(...notes);
      dialog.close();
    };
    const click = () =>
      apply().catch(onRefusal((why) => (complaint.textContent = why), "Not applied"));
    const dialog = showDialog("The scenario as text", area, complaint, button("Apply", click), " ");
  }

  const attempt = (work, lead) => () => work().catch(onRefusal(refuse, lead));
  const sheet = async () => tell(...(await download("sheet", { case: state.stack })));
  signal.addEventListener("abort", () => advising?.abort());
  return {
    saving: [
      button("Save", attempt(save, "Not saved")),
      button("Download sheet", attempt(sheet, "No sheet")),
    ],
    advice: [button("Mend", mend), button("What can be taken away", takeAway)],
    asText: button("Edit as text…", attempt(editAsText)),
    cancel: () => advising?.abort(),
    opened(stack) {
      for (const old of Object.keys(described).slice(0, -MOST_DESCRIBED)) delete described[old];
      if (stack.description) described[stack.description] = digestOf(stack);
    },
  };
}
