// Light and dark: as the system has it, until the button is pressed.

import { recall, remember } from "./memory.js";

/** `changed` is called when canvases need painting again. */
export function followTheme(changed) {
  const [root, button] = [document.documentElement, document.getElementById("theme")];
  const prefersDark = matchMedia("(prefers-color-scheme: dark)");

  function set(dark) {
    root.dataset.theme = dark ? "dark" : "light";
    button.textContent = dark ? "Light mode" : "Dark mode";
    changed();
  }

  prefersDark.addEventListener("change", () => set(prefersDark.matches));
  button.addEventListener("click", () => {
    set(root.dataset.theme !== "dark");
    remember("dark", root.dataset.theme === "dark", false);
  });
  set(recall("dark") ?? prefersDark.matches);
}
