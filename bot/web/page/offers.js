/** The buttons that a game adds to the row of tools, such as the lesson for a slip. */

import { byId, element } from "./dom.js";
import { state, watch } from "./state.js";

/** @import { Choice } from "./screen.js" */

/** @param {(choice: Choice) => void} choose */
export function keepOffering(choose) {
  let shown = "";
  watch(["game"], () => {
    const offers = state.game?.offers ?? [];
    // Drawing them again would take the focus from one.
    if (shown === JSON.stringify(offers)) return;
    shown = JSON.stringify(offers);
    for (const old of byId("tools").querySelectorAll(".offer")) old.remove();
    const buttons = offers.map((choice) => {
      const detail = choice.detail ? [element("small", {}, choice.detail)] : [];
      const onclick = () => choose(choice);
      return element("button", { className: "offer", onclick }, choice.label, ...detail);
    });
    byId("tools").prepend(...buttons);
  });
}
