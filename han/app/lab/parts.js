// What the lab's three parts share.

/** @import { View } from "../scripts/view.js" */
import { find, parsed, update } from "../scripts/dom.js";
import { tab } from "../scripts/tab.js";

/**
 * @typedef {{verdict: string, bars: string}} Verdict
 * @typedef {object} Sentence what the model read of one, and its own attention
 * @property {string[]} words
 * @property {boolean[]} spaced
 * @property {number[]} unknown
 * @property {Record<number, string>} meant
 * @property {number[]} weights
 * @property {number} weight
 */

/** @param {Partial<View["lab"]>} changes */
export function changeLab(changes) {
  tab.change({ lab: { ...tab.view.lab, ...changes } });
}

/** @param {HTMLElement} card @param {Verdict} verdict */
export function showVerdict(card, { verdict, bars }) {
  find(card, ".han-verdict").textContent = verdict;
  update(find(card, ".lab-bars"), parsed(bars).childNodes);
}

/** @param {HTMLElement} element @param {() => void} redraw @param {AbortSignal} unmounted */
export function onWidth(element, redraw, unmounted) {
  let width = element.clientWidth;
  const observer = new ResizeObserver(() => {
    if (!element.clientWidth || element.clientWidth === width) return;
    width = element.clientWidth;
    redraw();
  });
  observer.observe(element);
  unmounted.addEventListener("abort", () => observer.disconnect());
}
