// The live lab's tabs.
//
// A tab's module exports `open(element)`, which fills the element and returns:
//
//   key(event)   handles a key, and tells whether it did
//   redraw()     after a change of theme
//   close()

import { fill, h } from "../dom.js";
import { followTheme } from "../theme.js";
import * as bubble from "./bubble.js";
import * as build from "./build.js";
import * as jenga from "./jenga.js";
import * as match3 from "./match3.js";
import { contents } from "./server.js";

// `kinds` are those of the cases that a tab opens.
const TABS = [
  { id: "build", title: "Build", kinds: ["stack", "jenga"], module: build },
  { id: "jenga", title: "Jenga", kinds: ["jenga"], module: jenga },
  { id: "bubble", title: "Bubble", kinds: ["bubble"], module: bubble },
  { id: "match3", title: "Match-3", kinds: ["match3"], module: match3 },
];

const main = document.querySelector("main");
let tab = null;

function route() {
  const chosen =
    TABS.find(({ id }) => location.hash === `#${id}`) ??
    TABS.find(({ kinds }) => kinds.includes(contents.cases[0].kind)) ??
    TABS[0];
  tab?.close();
  fill(
    document.getElementById("tabs"),
    TABS.map(({ id, title }) =>
      h(
        "a",
        { class: "button", href: `#${id}`, "aria-current": id === chosen.id && "page" },
        title,
      ),
    ),
  );
  document.title = `${chosen.title} · physics-lab`;
  const element = h("div", { id: `tab-${chosen.id}` });
  fill(main, element);
  tab = chosen.module.open(element);
}

followTheme(() => tab?.redraw());
addEventListener("hashchange", () => {
  route();
  document.querySelector("[aria-current=page]").focus();
});
addEventListener(
  "keydown",
  (event) => !event.target.closest?.("dialog") && tab.key(event) && event.preventDefault(),
);
route();
