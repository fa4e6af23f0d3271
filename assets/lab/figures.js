// A step as SVG: the same drawing for the page and, with a title, for a slide.

const GAP = 8;
const SHADES = 12; // a strip is one path for each shade, not one element for each number
const NARROWEST_CELL = 50;
const ruler = document.createElement("canvas").getContext("2d");

const largest = (rows) => rows.flat().reduce((top, value) => Math.max(top, Math.abs(value)), 1e-9);
const range = (top) => `±${top.toPrecision(2)}`;
const label = (text, x, y, kind, anchor) =>
  svg("text", { x, y: y + 4.5, class: kind, "text-anchor": anchor }, text);
const box = (x, y, width, height, kind, more) => svg("rect", { x, y, width, height, rx: 2, class: kind, ...more });

function shortened(text, width, font) {
  ruler.font = font;
  const letters = [...text].slice(0, 200);
  if (ruler.measureText(text).width <= width) return text;
  while (letters.length > 1 && ruler.measureText(`${letters.join("")}…`).width > width) letters.pop();
  return `${letters.join("").trimEnd()}…`;
}

function twoLines(text, width, font) {
  const words = text.split(" ");
  let count = words.length;
  const start = () => words.slice(0, count).join(" ");
  while (count > 1 && shortened(start(), width, font) !== start()) count--;
  return [start(), words.slice(count).join(" ")].filter(Boolean).map((line) => shortened(line, width, font));
}

// A formula as runs of text: letters in italics, unless they are in backticks.
function runs(formula) {
  return [...formula.matchAll(/`(.+?)`|_(.)|([a-zA-Z])|[^`_a-zA-Z]+/g)].map(([all, word, sub, letter]) => ({
    text: word ?? sub ?? all,
    sub: Boolean(sub),
    italic: /^[a-z]$/i.test(sub ?? letter ?? ""),
  }));
}

// `lines` are {values, y}. The two halves of a state stand a little apart.
function strips(lines, x, width, height, top, halves) {
  const paths = new Map();
  const count = lines[0].values.length;
  const apart = halves ? 4 : 0;
  const step = (width - apart) / count;
  const left = (at) => x + at * step + (at >= count / 2 ? apart : 0);
  for (const { values, y } of lines) {
    values.forEach((value, at) => {
      const shade = Math.round((SHADES * value) / top);
      const cell = `M${left(at).toFixed(2)} ${y}h${step.toFixed(2)}v${height}h-${step.toFixed(2)}z`;
      if (shade) paths.set(shade, (paths.get(shade) ?? "") + cell);
    });
  }
  const grounds = halves ? [[x, (width - apart) / 2], [left(count / 2), (width - apart) / 2]] : [[x, width]];
  return [
    lines.map(({ y }) => grounds.map(([from, wide]) => box(from, y, wide, height, "ground", { rx: 0 }))),
    [...paths].map(([shade, d]) =>
      svg("path", { d, class: shade > 0 ? "plus" : "minus", "fill-opacity": (Math.abs(shade) / SHADES).toFixed(2) })),
  ];
}

// Each drawer gives its shapes, and adds to `spots` the places whose numbers can be read.
const drawers = {
  strip(column, { x, width, rowY, row, count, spots }) {
    const { rows, above, below, halves, name } = column;
    const top = largest(rows);
    const draw = (lines, scale) => strips(lines, x, width, row - 5, scale, halves);
    const lines = rows.map((values, at) => ({ values, y: rowY(at) + 2.5 }));
    rows.forEach((values, at) => spots.push({ at, x, width, name, values, halves }));
    const heads = halves ? [["forward →", 0.25], ["← backward", 0.75]] : [[column.head + (below ? `, ${range(top)}` : ""), 0.5]];
    const shapes = [draw(lines, top), heads.map(([text, at]) => label(text, x + at * width, rowY(0) - 10, "muted", "middle"))];
    if (above) {
      spots.push({ at: -1.75, x, width, ...above });
      shapes.push(
        draw([{ values: above.values, y: rowY(-1.75) + 2.5 }], largest(above.values)),
        label(`← ${above.name}`, x + width + GAP, rowY(-1.25), "muted"),
      );
    }
    if (!below) return [shapes, label(range(top), x + width / 2, rowY(count) + 9, "muted", "middle")];
    spots.push({ at: count + 0.25, x, width, ...below });
    return [
      shapes,
      svg("path", { d: `M${x} ${rowY(count) + 2.5}h${width}`, class: "total" }),
      draw([{ values: below.values, y: rowY(count + 0.25) + 2.5 }], largest(below.values)),
      label(`${below.name}, ${range(largest(below.values))}`, x + width / 2, rowY(count + 1.25) + 6, "muted", "middle"),
    ];
  },

  number({ rows, name, head }, { x, width, rowY, spots }) {
    rows.forEach((value, at) => spots.push({ at, x, width, name, values: [value] }));
    return [
      label(head, x + width, rowY(0) - 10, "muted", "end"),
      rows.map((value, at) => label(signed(value, 2), x + width, rowY(at + 0.5), "score", "end")),
    ];
  },

  bar({ rows, name, head }, { x, width, rowY, row, spots }) {
    const top = largest(rows);
    rows.forEach((value, at) => spots.push({ at, x, width, name, values: [value] }));
    return [
      label(head, x, rowY(0) - 10, "muted"),
      rows.map((value, at) => [
        label(fixed(value), x, rowY(at + 0.5), value === top ? "weight strong" : "weight"),
        box(x + 40, rowY(at) + 4, Math.max(1, ((width - 40) * value) / top), row - 8, "bar"),
      ]),
    ];
  },

  cell({ rows, name, head, top, percent, wins }, { x, width, rowY, row, spots, font }) {
    const [middle, logit, bold] = [x + width / 2, rows.length - 2, wins ? " strong" : ""];
    rows.forEach((value, at) => spots.push({ at, x, width, name, values: [value] }));
    return [
      twoLines(head, width + GAP / 2, `bold 11.5px ${font}`).reverse().map((line, at) =>
        label(line, middle, rowY(0) - 10 - 13 * at, `muted${bold}`, "middle")),
      rows.slice(0, logit).map((value, at) => [
        box(x, rowY(at) + 1.5, width, row - 3, "paper"),
        box(x, rowY(at) + 1.5, width, row - 3, value > 0 ? "plus" : "minus", { "fill-opacity": ((0.7 * Math.abs(value)) / top).toFixed(2) }),
        label(signed(value, 2), middle, rowY(at + 0.5), "contribution", "middle"),
      ]),
      svg("path", { d: `M${x} ${rowY(logit) + 0.5}h${width}`, class: "total" }),
      label(signed(rows[logit], 2), middle, rowY(logit + 0.5), `logit${bold}`, "middle"),
      box(x, rowY(logit + 1) + 1.5, width, row - 3, "ground"),
      box(x, rowY(logit + 1) + 1.5, width * rows.at(-1), row - 3, "likely", { "fill-opacity": 0.55 }),
      label(percent, middle, rowY(logit + 1.5), `probability${bold}`, "middle"),
    ];
  },
};

// `names` is the width of the rows' names. A step with none stands beside one that has them.
function drawStep(step, { width, names, row, font }) {
  const columns = step.columns.filter((column) => names || !column.alone);
  const totals = step.totals ?? [];
  const count = step.names.length + totals.length;
  const headroom = step.totals ? 34 : 1.75 * row;
  const rowY = (at) => headroom + at * row;
  const start = names && names + GAP;
  const taken = columns.reduce((sum, column) => sum + (column.width ?? 0) + GAP, start - GAP);
  const share = Math.max(NARROWEST_CELL, (width - taken) / (columns.filter((column) => column.grow).length || 1));
  const spots = [];
  let x = start;
  const shapes = columns.map((column) => {
    const place = { x, width: column.width ?? share, rowY, row, count, spots, font };
    x += place.width + GAP;
    return svg("g", { "data-column": column.name }, drawers[column.kind](column, place));
  });
  width = Math.max(width, x - GAP);
  const height = rowY(count) + (step.totals ? 2 : 1.25 * row + 14);
  const element = svg(
    "svg",
    { width, height, viewBox: `0 0 ${width} ${height}`, class: `han-${step.kind}` },
    step.names.map((_, at) => box(-7, rowY(at), width + 14, row, "lit", { rx: 0, "data-item": `${step.kind}-${step.first + at}` })),
    names && [...step.names, ...totals].map((name, at) =>
      label(shortened(name, names, `13px ${font}`), step.kind === "word" ? names : 0, rowY(at + 0.5),
        at < step.names.length ? "name" : "strong", step.kind === "word" ? "end" : "start")),
    shapes,
  );
  return { element, spots, rowY, row, width, height };
}

// A file has no stylesheet, so the light theme's styles are written onto its shapes.
function slide(step, root, caption) {
  const font = "Helvetica, Arial, sans-serif";
  const drawn = drawStep(step, { width: 760, names: step.kind === "word" ? 110 : 220, row: 24, font });
  for (const each of drawn.element.querySelectorAll(".lit")) each.remove();
  const [width, height] = [drawn.width + 48, drawn.height + 122];
  let lowered = false;
  const formula = runs(step.formula).map(({ text, sub, italic }) => {
    const dy = 4 * (sub - lowered);
    lowered = sub;
    return svg("tspan", { dy, "font-size": sub ? 12 : 17, "font-style": italic ? "italic" : "normal" }, text.replaceAll(" ", "\u00a0"));
  });
  const sheet = svg(
    "svg",
    { width, height, viewBox: `0 0 ${width} ${height}`, "font-family": font, class: `han-${step.kind}` },
    box(0, 0, width, height, "paper", { rx: 0 }),
    label(`${step.number}  ${step.title}`, 24, 28, "title strong"),
    svg("text", { x: 24, y: 60, "font-family": "Georgia, 'Times New Roman', serif" }, formula),
    svg("g", { transform: "translate(24 78)" }, [...drawn.element.children]),
    label(shortened(caption, width - 48, `11.5px ${font}`), 24, height - 24, "muted"),
  );
  const holder = root.parentNode.appendChild(html("div", { class: "han lab", hidden: "" }, sheet));
  for (const shape of sheet.querySelectorAll("rect, path, text")) {
    const style = getComputedStyle(shape);
    const wanted = shape.matches("text") ? ["fill", "font-size", "font-weight"] : ["fill", "fill-opacity", "stroke"];
    for (const name of wanted) shape.setAttribute(name, style.getPropertyValue(name));
  }
  holder.remove();
  return new XMLSerializer().serializeToString(sheet);
}
