// Flip it: asks for a few words whose removal takes the review to the other side, and strikes them out.

import { find, html, update } from "../scripts/dom.js";
import { ask, messageOf } from "../scripts/server.js";
import { joined } from "../scripts/strikes.js";
import { tab } from "../scripts/tab.js";
import { withStrikes } from "../scripts/view.js";
import { partsOf, question } from "./question.js";

/** What a flip is of. */
const subject = () =>
  JSON.stringify([tab.view.text, tab.view.struck, tab.view.verbatim, tab.view.checkpoints]);

/** @param {HTMLElement} root @param {AbortSignal} unmounted */
export function startFlip(root, unmounted) {
  const [button, outcome, choice] = ["flip", "flipped", "flipping"].map(partsOf(root));
  const model = find(choice, "select", HTMLSelectElement);
  let search = new AbortController();
  let of = subject();

  button.onclick = async () => {
    if (button.ariaBusy === "true") return;
    search = new AbortController();
    const { signal } = search;
    [button.ariaBusy, outcome.textContent] = ["true", ""];
    try {
      const view = { ...question().view, checkpoints: [model.value] };
      /** @type {{struck: import("../scripts/strikes.js").Span[] | null, remark: string}} */
      const { struck, remark } = await ask("flip", { view }, signal, (share) => {
        outcome.textContent = `Searching… ${Math.round(100 * share)}%`;
      });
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

  return (/** @type {string[]} */ names) => {
    update(
      model,
      names.map((value) => html("option", { value }, value)),
    );
    button.toggleAttribute("disabled", !names.length);
    button.hidden = Boolean(tab.view.saved);
    choice.hidden = button.hidden || names.length < 2;
  };
}
