// The view in the tab's own storage, which outlives a reload and ends with the tab.

/** @import { Edits, Review, View } from "./view.js" */
import { toggled } from "./strikes.js";
import { NEW_VIEW, replaced, reviewOf, typed } from "./view.js";

const KEY = "han-view";
const FIRST_EDITS_KEY = "han-lab-edits";
const VERSION = 3;

/** @param {string} key @returns {any} */
function read(key) {
  try {
    return JSON.parse(sessionStorage.getItem(key) ?? "null");
  } catch {
    return null; // the browser forbids storage
  }
}

/** @returns {View} */
export function storedView() {
  const stored = read(KEY);
  if (!stored) return NEW_VIEW;
  if (stored.version === VERSION) return { ...NEW_VIEW, ...stored.view };
  const old = stored.version ? { ...NEW_VIEW, ...stored.view } : fromFirstVersion(stored);
  return { ...old, ...fromSecondVersion(old), aside: old.aside.map(fromSecondVersion) };
}

/**
 * Until version 3 every word was read. Edits and excerpts count sentences, so with those it still is.
 * @param {Review} old
 */
function fromSecondVersion(old) {
  const countsSentences = Boolean(old.first ?? old.last) || Object.keys(old.edits).length > 0;
  return reviewOf({ ...old, verbatim: countsSentences });
}

/** Whether it could be kept. Saved figures are left out if they don't fit. @param {View} view */
export function storeView(view) {
  /** @type {(key: string, value: unknown) => unknown} */
  const lessFiles = (key, value) => (key === "saved" ? null : value);
  return [undefined, lessFiles].some((replacer) => {
    try {
      sessionStorage.setItem(KEY, JSON.stringify({ version: VERSION, view }, replacer));
      return true;
    } catch {
      return false; // full, or forbidden
    }
  });
}

/**
 * Version 1 held a view, and what had been done since the server last answered.
 * @param {{view: any, actions: {kind: string, value: any}[]}} stored @returns {View}
 */
function fromFirstVersion(stored) {
  const review = (/** @type {any} */ old) =>
    reviewOf({ ...old, origin: old.example ? "example" : old.saved ? "given" : "typed" });
  const { previous, example, ...fields } = stored.view ?? {};
  /** @type {View} */
  let view = { ...NEW_VIEW, ...fields, ...review({ ...fields, example }) };
  if (previous) view.aside = [review(previous)];
  if (view.shading === "effect") view = { ...view, shading: "paper", methods: ["leave-one-out"] };
  for (const { kind, value } of stored.actions ?? []) {
    if (kind === "type") view = typed(view, value);
    if (kind === "example") view = replaced(view, { text: value, origin: "example" });
    if (kind === "strike") view = { ...view, struck: toggled(view.text, view.struck, value) };
    if (kind === "set") view = { ...view, ...value };
  }
  return view;
}

/**
 * The lab's edits as version 1 kept them, apart from the view. They are given once.
 * @param {string} identity of a checkpoint, a text and its strikes @returns {Edits | undefined}
 */
export function takeFirstVersionEdits(identity) {
  const found = read(FIRST_EDITS_KEY)?.[identity];
  if (!found) return undefined;
  sessionStorage.removeItem(FIRST_EDITS_KEY);
  return { sentences: found.sentences, words: found.words };
}
