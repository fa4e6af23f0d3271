// Flip it: asks for a few words whose removal changes the verdict, and strikes them out.

import { ask, messageOf } from "../scripts/server.js";
import { joined } from "../scripts/strikes.js";
import { tab } from "../scripts/tab.js";
import { withStrikes } from "../scripts/view.js";
import { partsOf, question } from "./question.js";

/** What a flip is of. */
const subject = () => JSON.stringify([tab.view.text, tab.view.struck, tab.view.checkpoints]);

/** @param {HTMLElement} root @param {AbortSignal} unmounted */
export function startFlip(root, unmounted) {
  const [button, outcome] = ["flip", "flipped"].map(partsOf(root));
  let search = new AbortController();
  let of = subject();

  button.onclick = async () => {
    if (button.ariaBusy === "true") return;
    search = new AbortController();
    const { signal } = search;
    [button.ariaBusy, outcome.textContent] = ["true", ""];
    try {
      /** @type {{struck: import("../scripts/strikes.js").Span[] | null, remark: string}} */
      const { struck, remark } = await ask("flip", question(), signal);
      if (struck) tab.change(withStrikes(tab.view, joined(tab.view.text, struck)));
      outcome.textContent = remark;
    } catch (error) {
      if (!signal.aborted) outcome.textContent = messageOf(error);
    }
    button.ariaBusy = "false";
  };

  unmounted.addEventListener("abort", () => search.abort());
  tab.onChange(() => {
    if (of === subject()) return;
    of = subject();
    search.abort();
    outcome.textContent = "";
  }, unmounted);
}
