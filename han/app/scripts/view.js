// What a visitor is looking at, and the ways to change it. Nothing here needs a page.
// ../view.py has the fields that the server reads.

/** @import { Span } from "./strikes.js" */

/**
 * Attention in place of the network's: given weights, even ones, or its own in a shuffled order.
 * @typedef {number[] | "own" | "uniform" | {seed: number}} Edit
 * @typedef {{sentences?: Edit, all_words?: Edit, words?: Record<number, Edit>}} Edits
 */

/**
 * A text, and all that belongs to it.
 * @typedef {object} Review
 * @property {string} text
 * @property {"typed" | "example" | "given"} origin "given" is by a link or a saved figure
 * @property {[name: string, base64: string] | null} saved
 * @property {Span[]} struck
 * @property {boolean} verbatim whether what does not look like the review is read too
 * @property {Examples} reviews those that were pasted together with this one
 * @property {string | null} true_label
 * @property {number | null} first
 * @property {number | null} last
 * @property {number} page
 * @property {Record<string, Edits>} edits made in the lab, by checkpoint
 */

/**
 * @typedef {object} Choices
 * @property {string[]} checkpoints
 * @property {string[]} methods
 * @property {string} shading
 * @property {string} scale
 * @property {string | null} label whose effects are shown; with none, they are on the rating
 * @property {number | null} width of a download
 * @property {string | null} title of a download
 * @property {string[]} omit what a download leaves out: "breakdown", "notes"
 * @property {(Review & {look?: Partial<Choices>})[]} aside what Undo brings back, the next one last
 * @property {{part: string, sentence: number | null, word: number, snapshot: number}} lab
 */

/** @typedef {Review & Choices} View */

/**
 * @typedef {[title: string, text: string][]} Examples
 * @typedef {object} Catalog
 * @property {{name: string, about: string, examples: Examples}[]} checkpoints
 * @property {[name: string, title: string, about: string][]} methods
 * @property {string | null} opening the checkpoint of a first visit
 * @property {Examples} examples for a checkpoint that has none of its own
 */

export const MOST_CHECKPOINTS = 4;
const MOST_ASIDE = 10;

/** @type {Review} */
const NO_REVIEW = {
  text: "",
  origin: "typed",
  saved: null,
  struck: [],
  verbatim: false,
  reviews: [],
  true_label: null,
  first: null,
  last: null,
  page: 0,
  edits: {},
};

export const PLAIN_LOOK = {
  methods: ["attention"],
  shading: "paper",
  scale: "document",
  label: null,
  width: null,
  title: null,
  /** @type {string[]} */
  omit: [],
};

/** @type {View} */
export const NEW_VIEW = {
  ...NO_REVIEW,
  ...PLAIN_LOOK,
  checkpoints: [],
  aside: [],
  lab: { part: "follow", sentence: null, word: 0, snapshot: 0 },
};

/** @param {Partial<Review>} fields @returns {Review} */
export function reviewOf(fields) {
  return picked(NO_REVIEW, fields);
}

/** Just the fields that `defaults` has. @template {object} T @param {T} defaults @param {object} fields */
function picked(defaults, fields) {
  const known = Object.entries(fields).filter(([name]) => name in defaults);
  return /** @type {T} */ ({ ...defaults, ...Object.fromEntries(known) });
}

/** Strikes, edits and the excerpt were of the old text. @param {View} view @param {string} text */
export function typed(view, text) {
  return text === view.text ? view : { ...view, ...reviewOf({ text }) };
}

/** @param {Review} review */
const isOwn = (review) => review.origin === "typed" && review.text.trim() !== "";

/**
 * With a text that the visitor did not type. Theirs is set aside; another only if none of theirs is.
 * @param {View} view @param {Partial<Review>} fields @returns {View}
 */
export function replaced(view, fields) {
  const [old, next] = [reviewOf(view), reviewOf(fields)];
  const own = view.aside.filter(isOwn);
  if (old.text === next.text && !old.saved && !next.saved) {
    const sameWords = String(old.struck) === String(next.struck) && old.verbatim === next.verbatim;
    return { ...view, ...next, origin: old.origin, edits: sameWords ? old.edits : {} };
  }
  let { aside } = view;
  if (isOwn(old)) aside = [...own.filter(({ text }) => text !== old.text), old].slice(-MOST_ASIDE);
  else if (old.text.trim() && !own.length) aside = [old];
  return { ...view, ...next, aside };
}

/**
 * With a whole view, from a link or a saved figure. Undo then brings back the old choices too.
 * @param {View} view @param {Partial<View>} fields @returns {View}
 */
export function imposed(view, fields) {
  const next = { ...replaced(view, { ...fields, origin: "given" }), ...PLAIN_LOOK, ...fields };
  const last = next.aside.at(-1);
  if (!last || (next.text === view.text && next.saved === view.saved)) return next;
  const look = { ...picked(PLAIN_LOOK, view), checkpoints: view.checkpoints };
  return { ...next, aside: next.aside.with(-1, { look, ...last }) };
}

/** A text that was typed since goes to the back of the line. @param {View} view @returns {View} */
export function undone(view) {
  const [last, rest] = [view.aside.at(-1), view.aside.slice(0, -1)];
  const aside = isOwn(view) ? [reviewOf(view), ...rest] : rest;
  return { ...view, ...reviewOf(last ?? view), ...last?.look, aside };
}

/** With `name` first, and the others still beside it. @param {View} view @param {string} name */
export function ledBy(view, name) {
  const others = view.checkpoints.slice(1).filter((other) => other !== name);
  return { ...view, checkpoints: [name, ...others] };
}

/** Edited weights were of the words that were read. @param {View} view @param {Span[]} struck */
export function withStrikes(view, struck) {
  return { ...view, struck, edits: {} };
}

/** Sentences are then counted anew. @param {View} view @param {boolean} verbatim */
export function withVerbatim(view, verbatim) {
  return { ...view, verbatim, edits: {}, first: null, last: null, page: 0 };
}

/**
 * Columns are either checkpoints or methods, and a difference is of two checkpoints' attention.
 * The server decides that for a saved figure, which has its own columns.
 * @param {View} view @returns {View}
 */
export function consistent(view) {
  if (view.saved) return view;
  const methods = view.checkpoints.length > 1 ? view.methods.slice(0, 1) : view.methods;
  const canDiffer = view.checkpoints.length === 2 && methods[0] === "attention";
  const shading = view.shading === "difference" && !canDiffer ? "paper" : view.shading;
  return { ...view, methods, shading };
}

/** Those of the first checkpoint. @param {View} view @param {Catalog} catalog */
export function examplesFor(view, catalog) {
  const own = catalog.checkpoints.find(({ name }) => name === view.checkpoints[0])?.examples;
  return own?.length ? own : catalog.examples;
}
