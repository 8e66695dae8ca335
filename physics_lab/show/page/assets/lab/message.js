// The place where the page speaks. Its height is fixed, so that nothing moves when it does.

import { fill, h } from "../dom.js";

export function openMessage() {
  const element = h("div", {
    class: "message",
    role: "status",
    tabindex: 0,
    "aria-label": "Messages",
  });
  let [told, standing, shown] = [[], [], ""];

  function show() {
    const lines = [...told, ...standing].filter(([text]) => text);
    if (shown === (shown = JSON.stringify(lines))) return;
    fill(
      element,
      lines.map(([text, tone]) => h("p", { class: tone }, text)),
    );
    element.scrollTop = 0;
  }

  const telling =
    (tone) =>
    (...sentences) => {
      told = sentences.map((text) => [text, tone]);
      show();
    };
  return {
    element,
    /** Answer what the user has just done. With no sentence, the last answer goes. */
    tell: telling(""),
    refuse: telling("refusal"),
    /** Set the lines under that, each as [text, tone]. */
    stand(...lines) {
      standing = lines;
      show();
    },
  };
}
