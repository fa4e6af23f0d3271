// The steps of the computation, as data. A step is a table: a row for each word or sentence, and
// `columns` that are strips (a vector a row), numbers, bars or signed cells. `above` and `below`
// are rows of a column that belong to no item. In a formula, _x is a subscript and
// `backticks` set words upright.

/**
 * @typedef {object} Level one block's values for `size` of its `count` items, from `first` on
 * @property {number[][]} inputs
 * @property {number[][]} states
 * @property {number[][]} keys
 * @property {number[]} context
 * @property {number[]} scores
 * @property {number[]} weights
 * @property {number[]} vector
 * @property {number} first
 * @property {number} size
 * @property {number} count
 */

/**
 * @typedef {object} Trace from `Reading.steps` in reading.py
 * @property {number} chosen
 * @property {import("./parts.js").Sentence[]} sentences
 * @property {[words: Level, sentences: Level]} levels
 * @property {string[]} labels
 * @property {number[][]} contributions
 * @property {number[]} others
 * @property {number[]} bias
 * @property {number[]} logits
 * @property {number[]} probabilities
 * @property {string[]} percents
 * @property {string} checkpoint
 * @property {boolean} readable
 */

/**
 * @typedef {{name: string, values: number[]}} Vector
 * @typedef {{name: string, head: string, width?: number, alone?: boolean}} AnyColumn with no width, it grows
 * @typedef {AnyColumn & {kind: "strip", rows: number[][], halves?: boolean, above?: Vector, below?: Vector}} Strips
 * @typedef {AnyColumn & {kind: "number" | "bar", rows: number[]}} Numbers
 * @typedef {AnyColumn & {kind: "cell", rows: number[], logit: number, top: number, verdict?: {probability: number, percent: string, wins: boolean}}} Cells
 * @typedef {Strips | Numbers | Cells} Column
 * @typedef {object} Step
 * @property {string} number
 * @property {string} title
 * @property {string} formula
 * @property {"word" | "sentence"} kind
 * @property {number} first
 * @property {string[]} names of its rows
 * @property {string[]} [totals] the names of rows below those
 * @property {Column[]} columns
 */

/** @param {Level} level @param {string[]} names @param {Step["kind"]} kind @returns {Step[]} */
export function blockSteps(level, names, kind) {
  const isWords = kind === "word";
  const [t, out] = isWords ? ["t", "s"] : ["i", "v"];
  const { inputs, states, keys, context, scores, weights, vector } = level;
  /** @param {string} name @param {number[][]} rows @param {Partial<Strips>} [more] @returns {Strips} */
  const strip = (name, rows, more) => ({ kind: "strip", name, head: name, rows, ...more });
  /** @type {Numbers} */
  const score = { kind: "number", name: "score", head: "score", rows: scores, width: 50 };
  const products = keys.map((u) => u.map((value, at) => value * context[at]));
  const terms = states.map((h, at) => h.map((value) => value * weights[at]));
  const attends = context.length > 0;
  /** @type {Pick<Step, "title" | "formula" | "columns">[]} */
  const steps = [
    {
      title: isWords ? "Embed" : "Sentence vectors",
      formula: isWords ? "x_t = W_e w_t" : "x_i = s_i",
      columns: [strip("x", inputs, { head: `${inputs[0].length} numbers` })],
    },
    {
      title: "Read both ways",
      formula: `h_${t} = [\`GRU\`_→(x_${t}), \`GRU\`_←(x_${t})]`,
      columns: [strip("h", states, { halves: true })],
    },
    {
      title: "Match the context",
      formula: attends
        ? `u_${t} = \`tanh\`(W h_${t} + b),  \`score\`_${t} = u_${t} · c`
        : "`None: this model takes the mean`",
      columns: attends
        ? [
            strip("u", keys, { head: "key u", above: { name: "context c", values: context } }),
            strip("u × c", products),
            { ...score, head: "sum" },
          ]
        : [score],
    },
    {
      title: "Softmax",
      formula: "a = `softmax`(`score`)",
      columns: [
        { ...score, alone: true },
        { kind: "bar", name: "weight", head: "weight a", rows: weights },
      ],
    },
    {
      title: "Weighted sum",
      formula: `${out} = Σ_${t} a_${t} h_${t}`,
      columns: [
        strip("a × h", terms, {
          below: { name: isWords ? "sentence vector s" : "review vector v", values: vector },
        }),
      ],
    },
  ];
  return steps.map((step, at) => {
    const number = isWords ? `${at + 1}` : `6${"abcde"[at]}`;
    return { ...step, number, kind, names, first: level.first };
  });
}

/** A text that can't be read has its sums, but no probabilities and no winner.
 * @param {Trace} trace @param {string[]} names @returns {Step}
 */
export function verdictStep(trace, names) {
  const { first, count } = trace.levels[1];
  const others = count - names.length;
  const rows = [...trace.contributions, ...(others ? [trace.others] : []), trace.bias];
  const top = Math.max(...rows.flat().map(Math.abs));
  const totals = [
    ...(others ? [`${others.toLocaleString("en")} other sentences`] : []),
    "Bias",
    "Sum: the logit",
    trace.readable ? "Probability" : "No verdict",
  ];
  return {
    number: "7",
    title: "Add up the evidence",
    formula: "`logits` = Σ_i a_i (W_c h_i) + b_c,  p = `softmax`(`logits`)",
    kind: "sentence",
    first,
    names,
    totals,
    columns: trace.labels.map((label, at) => {
      const [logit, probability] = [trace.logits[at], trace.probabilities[at]];
      const wins = logit === Math.max(...trace.logits);
      const verdict = trace.readable
        ? { probability, percent: trace.percents[at], wins }
        : undefined;
      const terms = rows.map((row) => row[at]);
      return { kind: "cell", name: label, head: label, rows: terms, logit, top, verdict };
    }),
  };
}
