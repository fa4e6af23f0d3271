// A view as a link: /?text=…&checkpoint=yelp&method=attention&method=shapley&struck=5-10,24-30

/** @import { Catalog, View } from "./view.js" */
/** @import { Span } from "./strikes.js" */
import { joined } from "./strikes.js";
import { consistent, imposed, MOST_CHECKPOINTS, PLAIN_LOOK } from "./view.js";

export const LONGEST = 8000; // characters; common proxies refuse longer addresses

/**
 * Each parameter's values -> fields of the view, or nothing where they can't be used.
 * @type {Record<string, (value: string, all: string[], text: string, methods: string[]) => Partial<View> | false>}
 */
const READERS = {
  shading: (value) => {
    if (value === "effect") return { methods: ["leave-one-out"] };
    return ["paper", "word", "difference"].includes(value) && { shading: value };
  },
  method: (_, all, __, methods) =>
    all.every((name) => methods.includes(name)) && {
      methods: methods.filter((name) => all.includes(name)),
    },
  scale: (value) => ["document", "absolute"].includes(value) && { scale: value },
  struck: (value, _, text) => {
    if (!/^\d+-\d+(,\d+-\d+)*$/.test(value)) return false;
    const spans = /** @type {Span[]} */ (value.split(",").map((s) => s.split("-").map(Number)));
    const { length } = [...text];
    return spans.every(([a, b]) => a <= b && b <= length) && { struck: joined(text, spans) };
  },
  verbatim: (value) => /^(1|true|0|false|)$/i.test(value) && { verbatim: !/^[0f]/i.test(value) },
  title: (value) => ({ title: value }),
  omit: (_, all) => all.every((part) => ["breakdown", "notes"].includes(part)) && { omit: all },
  label: (value) => ({ label: value }),
  true_label: (value) => ({ true_label: value }),
  sentences: (value) => {
    const [first, last] = value.split("-").map((end) => (end ? Number(end) : null));
    return /^\d{0,9}-\d{0,9}$/.test(value) && { first, last };
  },
  width: (value) => /^\d{1,9}$/.test(value) && { width: Number(value) },
};

export const PARAMETERS = ["text", "checkpoint", ...Object.keys(READERS)];

/** @param {View} view @returns {string} */
export function queryOf(view) {
  const isExcerpt = view.first !== null || view.last !== null;
  const given = {
    text: [view.text],
    checkpoint: view.checkpoints,
    method: String(view.methods) === "attention" ? [] : view.methods,
    shading: [view.shading],
    scale: [view.scale],
    struck: view.struck.length ? [view.struck.map((span) => span.join("-")).join(",")] : [],
    label: [view.label],
    true_label: [view.true_label],
    sentences: isExcerpt ? [`${view.first ?? ""}-${view.last ?? ""}`] : [],
    width: [view.width],
    verbatim: view.verbatim ? [true] : [],
    title: [view.title],
    omit: view.omit,
  };
  const query = new URLSearchParams();
  for (const [name, values] of Object.entries(given)) {
    for (const value of values) if (value !== null) query.append(name, String(value));
  }
  return `?${query}`.replaceAll("%2C", ",");
}

/**
 * The view that a link gives, and what in the link could not be used.
 * @param {View} view @param {string} query @param {Catalog} catalog
 * @returns {[View, string[]]}
 */
export function followed(view, query, catalog) {
  const asked = new URLSearchParams(query);
  const listed = catalog.checkpoints.map(({ name }) => name);
  const methods = catalog.methods.map(([name]) => name);
  const [names, problems] = usableCheckpoints([...new Set(asked.getAll("checkpoint"))], listed);
  const text = asked.getAll("text").at(-1) ?? view.text;
  const refuse = (/** @type {string} */ name) =>
    problems.push(`This link's ${name}, ${listing(asked.getAll(name))}, can't be used here.`);

  /** @type {Partial<View>} */
  const changes = names.length ? { checkpoints: names, saved: null } : {};
  if (asked.has("shading")) changes.methods = PLAIN_LOOK.methods;
  for (const [name, read] of Object.entries(READERS)) {
    const all = asked.getAll(name);
    const fields = all.length ? read(all[all.length - 1], all, text, methods) : {};
    if (fields) Object.assign(changes, fields);
    else refuse(name);
  }
  // A link with a text is the whole view, so that every tab shows the same picture.
  const result = consistent(
    asked.has("text") ? imposed(view, { ...changes, text }) : { ...view, ...changes },
  );
  if (changes.shading && changes.shading !== result.shading) refuse("shading");
  if (changes.methods && changes.methods.length > result.methods.length) {
    problems.push("This link compares both checkpoints and methods. The first method is shown.");
  }
  return [result, problems];
}

/** @param {string[]} asked @param {string[]} listed @returns {[string[], string[]]} */
function usableCheckpoints(asked, listed) {
  const names = asked.filter((name) => listed.includes(name));
  const unknown = asked.filter((name) => !listed.includes(name));
  const problems = [];
  if (unknown.length) {
    problems.push(
      `This link names an unknown checkpoint: ${listing(unknown)}. The ones here are ${listing(listed)}.`,
    );
  }
  if (names.length > MOST_CHECKPOINTS) {
    problems.push("This link names more than four checkpoints. The first four are shown.");
  }
  return [names.slice(0, MOST_CHECKPOINTS), problems];
}

/** @param {string[]} names */
function listing(names) {
  return names.map((name) => `"${name.length > 40 ? `${name.slice(0, 39)}…` : name}"`).join(", ");
}
