// The part of the tab's view that the main page's routes read: `View` in ../view.py.

import { find } from "../scripts/dom.js";
import { tab } from "../scripts/tab.js";

export function question() {
  const { origin, reviews, edits, aside, lab, ...view } = tab.view;
  return { view };
}

/** @param {HTMLElement} root @returns {(name: string) => HTMLElement} */
export const partsOf = (root) => (name) => find(root, `[data-part="${name}"]`);
