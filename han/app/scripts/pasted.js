// Under the text box: what was not read of a pasted page, and a choice among several reviews.

import { html, targetOf, update } from "./dom.js";
import { tab } from "./tab.js";
import { replaced, withVerbatim } from "./view.js";

/**
 * @typedef {object} Pasted from ../pasted.py
 * @property {string} skipped the line that says what was not read
 * @property {boolean} could_skip
 * @property {import("./view.js").Examples} reviews
 * @property {{said: string, label: string | null} | null} score
 */

/** @param {HTMLElement} place @returns {(pasted: Pasted | null | undefined, text?: string) => void} */
export function startPasted(place) {
  /** @type {import("./view.js").Examples} */
  let choices = [];
  place.onclick = (event) => {
    const button = targetOf(event, "button");
    const { view } = tab;
    if (button?.matches(".quiet")) return tab.change(withVerbatim(view, !view.verbatim));
    const [, text] = (button && choices[Number(button.getAttribute("value"))]) ?? [];
    if (text) tab.change(replaced(view, { text, origin: "given", reviews: choices }));
  };

  return (pasted, text = "") => {
    const { view } = tab;
    const isSeveral = Boolean(pasted?.reviews.length);
    choices = view.reviews;
    if (pasted && isSeveral && !choices.length) choices = [...pasted.reviews, ["All as one", text]];
    const count = `You pasted ${choices.length - 1} reviews`;
    const several = html(
      "div",
      { class: "note examples", role: "group", "aria-label": "Reviews" },
      html("span", {}, isSeveral ? `${count}, read here as one. Pick one:` : `${count}.`),
      choices.map(([title, each], value) =>
        html("button", { value, dir: "auto", "aria-pressed": String(each === view.text) }, title),
      ),
    );
    const skipped = html(
      "p",
      { class: "unread" },
      pasted?.skipped || "All of it is read, even what does not look like the review.",
      pasted?.could_skip &&
        html("button", { class: "quiet accent" }, pasted.skipped ? "Read it all" : "Skip that"),
    );
    const hasLine = pasted?.skipped || (pasted?.could_skip && view.verbatim);
    update(place, [...(choices.length ? [several] : []), ...(hasLine ? [skipped] : [])]);
  };
}
