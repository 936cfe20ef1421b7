// Light or dark. The page follows the system until the player chooses the other.

import { button } from "../dom.js";
import { state, subscribe, updateSettings } from "../state.js";

export function startTheme() {
  button("theme", () => {
    const [system, other] = matchMedia("(prefers-color-scheme: dark)").matches
      ? ["dark", "light"]
      : ["light", "dark"];
    updateSettings({ theme: (state.settings.theme || system) === system ? other : "" });
  });
  subscribe(() => (document.documentElement.dataset.theme = state.settings.theme));
}
