// The steps of the computation, as data. A step is a table: a row for each word or sentence, and
// `columns` that are strips (a vector a row), numbers, bars or signed cells. `above` and `below`
// are rows of a column that belong to no item. In a formula, _x is a subscript and
// `backticks` set words upright.

function blockSteps(level, names, isWords) {
  const [t, out, numbers] = isWords ? ["t", "s", ["1", "2", "3", "4", "5"]] : ["i", "v", ["6a", "6b", "6c", "6d", "6e"]];
  const { inputs, states, keys, context, scores, weights, vector } = level;
  const strip = (name, rows, more) => ({ kind: "strip", name, head: name, rows, grow: 1, ...more });
  const score = { kind: "number", name: "score", head: "score", rows: scores, width: 50 };
  const attends = context.length > 0;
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
      formula: attends ? `u_${t} = \`tanh\`(W h_${t} + b),  \`score\`_${t} = u_${t} · c` : "`None: this model takes the mean`",
      columns: [
        attends && strip("u", keys, { head: "key u", above: { name: "context c", values: context } }),
        attends && strip("u × c", keys.map((u) => u.map((value, at) => value * context[at]))),
        { ...score, head: attends ? "sum" : "score" },
      ].filter(Boolean),
    },
    {
      title: "Softmax",
      formula: "a = `softmax`(`score`)",
      columns: [{ ...score, alone: true }, { kind: "bar", name: "weight", head: "weight a", rows: weights, grow: 1 }],
    },
    {
      title: "Weighted sum",
      formula: `${out} = Σ_${t} a_${t} h_${t}`,
      columns: [
        strip("a × h", states.map((h, at) => h.map((value) => value * weights[at])), {
          below: { name: isWords ? "sentence vector s" : "review vector v", values: vector },
        }),
      ],
    },
  ];
  const kind = isWords ? "word" : "sentence";
  return steps.map((step, at) => ({ ...step, number: numbers[at], kind, names, first: level.first }));
}

function verdictStep(data, names) {
  const { first, count } = data.levels[1];
  const others = count - names.length;
  const totals = [others && [`${others.toLocaleString("en")} other sentences`, data.others], ["Bias", data.bias]].filter(Boolean);
  const rows = [...data.contributions, ...totals.map(([, row]) => row)];
  const top = Math.max(...rows.flat().map(Math.abs));
  return {
    number: "7",
    title: "Add up the evidence",
    formula: "`logits` = Σ_i a_i (W_c h_i) + b_c,  p = `softmax`(`logits`)",
    kind: "sentence",
    first,
    names,
    totals: [...totals.map(([name]) => name), "Sum: the logit", "Probability"],
    columns: data.labels.map((label, at) => ({
      kind: "cell",
      name: label,
      head: label,
      rows: [...rows, data.logits, data.probabilities].map((row) => row[at]),
      percent: data.percents[at],
      wins: data.logits[at] === Math.max(...data.logits),
      top,
      grow: 1,
    })),
  };
}
