// A step as SVG: the same drawing for the page and, with a title, for a slide.

/** @import { Attributes } from "../scripts/dom.js" */
/** @import { Cells, Column, Numbers, Step, Strips } from "./steps.js" */
import { html, svg } from "../scripts/dom.js";
import { fixed, signed } from "./numbers.js";
import { runs, shortened, widthOf, wrapped } from "./text.js";

/**
 * @typedef {object} Spot numbers that can be read, in the row `at`
 * @property {number} at
 * @property {number} x
 * @property {number} width
 * @property {string} name
 * @property {number[]} values
 * @property {boolean} [halves]
 */

/**
 * @typedef {object} Place where a column is drawn; its drawer adds to `spots`
 * @property {number} x
 * @property {number} width
 * @property {(at: number) => number} rowY
 * @property {number} row a row's height
 * @property {number} count of rows
 * @property {Spot[]} spots
 * @property {string} font
 */

const GAP = 8;
const SHADES = 12; // a strip is one path for each shade, not one element for each number
const NARROWEST_CELL = 50;
const HEAD_LINE = 13;

/** @param {number[]} values */
const largest = (values) => values.reduce((top, value) => Math.max(top, Math.abs(value)), 1e-9);
/** @param {number} top */
const range = (top) => `±${top.toPrecision(2)}`;
/** @param {string} font */
const headFont = (font) => `bold 11.5px ${font}`;

/** @param {string} text @param {number} x @param {number} y @param {string} kind @param {string} [anchor] */
function label(text, x, y, kind, anchor) {
  return svg("text", { x, y: y + 4.5, class: kind, "text-anchor": anchor }, text);
}

/** @param {number} x @param {number} y @param {number} width @param {number} height @param {string} kind @param {Attributes} [more] */
export function box(x, y, width, height, kind, more) {
  return svg("rect", { x, y, width, height, rx: 2, class: kind, ...more });
}

/**
 * The two halves of a state stand a little apart.
 * @param {{values: number[], y: number}[]} lines @param {Place} place @param {number} top
 */
function strips(lines, { x, width, row }, top, halves = false) {
  const [count, height, apart] = [lines[0].values.length, row - 5, halves ? 4 : 0];
  const step = (width - apart) / count;
  const left = (/** @type {number} */ at) => x + at * step + (at >= count / 2 ? apart : 0);
  /** @type {Map<number, string>} */
  const paths = new Map();
  for (const { values, y } of lines) {
    for (const [at, value] of values.entries()) {
      const shade = Math.round((SHADES * value) / top);
      const cell = `M${left(at).toFixed(2)} ${y}h${step.toFixed(2)}v${height}h-${step.toFixed(2)}z`;
      if (shade) paths.set(shade, (paths.get(shade) ?? "") + cell);
    }
  }
  const starts = halves ? [x, left(count / 2)] : [x];
  const wide = (width - apart) / starts.length;
  return [
    ...lines.flatMap(({ y }) =>
      starts.map((from) => box(from, y, wide, height, "ground", { rx: 0 })),
    ),
    ...[...paths].map(([shade, d]) => {
      const opacity = (Math.abs(shade) / SHADES).toFixed(2);
      return svg("path", { d, class: shade > 0 ? "plus" : "minus", "fill-opacity": opacity });
    }),
  ];
}

/** @param {Strips} column @param {Place} place */
function drawStrips({ rows, above, below, halves, name, head }, place) {
  const { x, width, rowY, count, spots } = place;
  const top = largest(rows.flat());
  /** @param {string} text @param {number} y */
  const centred = (text, y, share = 0.5) => label(text, x + share * width, y, "muted", "middle");
  /** @param {import("./steps.js").Vector} vector @param {number} at */
  const apart = (vector, at) => {
    spots.push({ at, x, width, ...vector });
    return strips([{ values: vector.values, y: rowY(at) + 2.5 }], place, largest(vector.values));
  };
  spots.push(...rows.map((values, at) => ({ at, x, width, name, values, halves })));
  const lines = rows.map((values, at) => ({ values, y: rowY(at) + 2.5 }));
  const shapes = strips(lines, place, top, halves);
  const headY = rowY(0) - 10;
  if (halves) shapes.push(centred("forward →", headY, 0.25), centred("← backward", headY, 0.75));
  else shapes.push(centred(below ? `${head}, ${range(top)}` : head, headY));
  if (above) {
    shapes.push(...apart(above, -1.75));
    shapes.push(label(`← ${above.name}`, x + width + GAP, rowY(-1.25), "muted"));
  }
  if (!below) return [...shapes, centred(range(top), rowY(count) + 9)];
  return [
    ...shapes,
    svg("path", { d: `M${x} ${rowY(count) + 2.5}h${width}`, class: "total" }),
    ...apart(below, count + 0.25),
    centred(`${below.name}, ${range(largest(below.values))}`, rowY(count + 1.25) + 6),
  ];
}

/** @param {Numbers} column @param {Place} place */
function drawNumbers({ kind, rows, name, head }, { x, width, rowY, row, spots }) {
  spots.push(...rows.map((value, at) => ({ at, x, width, name, values: [value] })));
  if (kind === "number") {
    return [
      label(head, x + width, rowY(0) - 10, "muted", "end"),
      ...rows.map((value, at) =>
        label(signed(value, 2), x + width, rowY(at + 0.5), "score", "end"),
      ),
    ];
  }
  const top = largest(rows);
  return [
    label(head, x, rowY(0) - 10, "muted"),
    ...rows.flatMap((value, at) => [
      label(fixed(value), x, rowY(at + 0.5), value === top ? "weight strong" : "weight"),
      box(x + 40, rowY(at) + 4, Math.max(1, ((width - 40) * value) / top), row - 8, "bar"),
    ]),
  ];
}

/** @param {Cells} column @param {Place} place */
function drawCells({ rows, name, head, top, logit, verdict }, place) {
  const { x, width, rowY, row, spots, font } = place;
  const [middle, sum, bold] = [x + width / 2, rows.length, verdict?.wins ? " strong" : ""];
  /** @param {number} at @param {string} kind @param {Attributes} [more] */
  const cell = (at, kind, share = 1, more = {}) =>
    box(x, rowY(at) + 1.5, width * share, row - 3, kind, more);
  const readable = [...rows, logit, ...(verdict ? [verdict.probability] : [])];
  spots.push(...readable.map((value, at) => ({ at, x, width, name, values: [value] })));
  const shapes = [
    ...wrapped(head, width, headFont(font)).map((line, at, { length }) =>
      label(line, middle, rowY(0) - 10 - HEAD_LINE * (length - 1 - at), `muted${bold}`, "middle"),
    ),
    ...rows.flatMap((value, at) => [
      cell(at, "paper"),
      cell(at, value > 0 ? "plus" : "minus", 1, {
        "fill-opacity": ((0.7 * Math.abs(value)) / top).toFixed(2),
      }),
      label(signed(value, 2), middle, rowY(at + 0.5), "contribution", "middle"),
    ]),
    svg("path", { d: `M${x} ${rowY(sum) + 0.5}h${width}`, class: "total" }),
    label(signed(logit, 2), middle, rowY(sum + 0.5), `logit${bold}`, "middle"),
  ];
  if (!verdict) return shapes;
  return [
    ...shapes,
    cell(sum + 1, "ground"),
    cell(sum + 1, "likely", verdict.probability, { "fill-opacity": 0.55 }),
    label(verdict.percent, middle, rowY(sum + 1.5), `probability${bold}`, "middle"),
  ];
}

/** @param {Column} column @param {Place} place */
function drawColumn(column, place) {
  if (column.kind === "strip") return drawStrips(column, place);
  return column.kind === "cell" ? drawCells(column, place) : drawNumbers(column, place);
}

/**
 * `names` is the width of the rows' names. A step with none stands beside one that has them.
 * @param {Step} step @param {{width: number, names: number, row: number, font: string}} sizes
 */
export function drawStep(step, { width: available, names, row, font }) {
  const columns = step.columns.filter((column) => names || !column.alone);
  const rowNames = [...step.names, ...(step.totals ?? [])];
  const count = rowNames.length;
  const start = names && names + GAP;
  const growing = columns.filter((column) => !column.width).length || 1;

  // A label's name is never cut: its column is as wide as its longest word, and the name wraps.
  const least = columns.map(({ kind, head, width }) => {
    const words = kind === "cell" ? head.split(" ") : [];
    return width ?? Math.max(NARROWEST_CELL, ...words.map((word) => widthOf(word, headFont(font))));
  });
  const spare = available - least.reduce((sum, width) => sum + width + GAP, start - GAP);
  const widths = columns.map(({ width }, at) => width ?? least[at] + Math.max(0, spare) / growing);
  const wraps = columns.map(({ head }, at) => wrapped(head, widths[at], headFont(font)).length);
  const lines = Math.max(2, ...wraps);
  const headroom = step.totals ? 8 + HEAD_LINE * lines : 1.75 * row;
  const rowY = (/** @type {number} */ at) => headroom + at * row;

  /** @type {Spot[]} */
  const spots = [];
  let x = start;
  const shapes = columns.map((column, at) => {
    const place = { x, width: widths[at], rowY, row, count, spots, font };
    x += place.width + GAP;
    return svg("g", { "data-column": column.name }, drawColumn(column, place));
  });
  const width = Math.max(available, x - GAP);
  const height = rowY(count) + (step.totals ? 2 : 1.25 * row + 14);
  const [nameX, anchor] = step.kind === "word" ? [names, "end"] : [0, "start"];
  const element = svg(
    "svg",
    { width, height, viewBox: `0 0 ${width} ${height}`, class: `han-${step.kind}` },
    step.names.map((_, at) => {
      const item = `${step.kind}-${step.first + at}`;
      return box(-7, rowY(at), width + 14, row, "lit", { rx: 0, "data-item": item });
    }),
    (names ? rowNames : []).map((name, at) => {
      const kind = at < step.names.length ? "name" : "strong";
      return label(shortened(name, names, `13px ${font}`), nameX, rowY(at + 0.5), kind, anchor);
    }),
    shapes,
  );
  return { element, spots, rowY, row, width, height };
}

/**
 * A file has no stylesheet, so the light theme's styles are written onto its shapes.
 * @param {Step} step @param {string} caption @param {Element} styled where the lab's styles apply
 */
export function slide(step, caption, styled) {
  const font = "Helvetica, Arial, sans-serif";
  const drawn = drawStep(step, {
    width: 760,
    names: step.kind === "word" ? 110 : 220,
    row: 24,
    font,
  });
  for (const each of drawn.element.querySelectorAll(".lit")) each.remove();
  const [width, height] = [drawn.width + 48, drawn.height + 122];
  const formula = runs(step.formula).map(({ text, sub, italic }, at, all) => {
    const dy = 4 * (Number(sub) - Number(all[at - 1]?.sub ?? false));
    const looks = { dy, "font-size": sub ? 12 : 17, "font-style": italic ? "italic" : "normal" };
    return svg("tspan", looks, text.replaceAll(" ", "\u00a0"));
  });
  const sheet = svg(
    "svg",
    { width, height, viewBox: `0 0 ${width} ${height}`, "font-family": font },
    box(0, 0, width, height, "paper", { rx: 0 }),
    label(`${step.number}  ${step.title}`, 24, 28, "title strong"),
    svg("text", { x: 24, y: 60, "font-family": "Georgia, 'Times New Roman', serif" }, formula),
    svg("g", { transform: "translate(24 78)", class: `han-${step.kind}` }, [
      ...drawn.element.children,
    ]),
    label(shortened(caption, width - 48, `11.5px ${font}`), 24, height - 24, "muted"),
  );
  const holder = styled.appendChild(html("div", { class: "han lab", hidden: "" }, sheet));
  for (const shape of sheet.querySelectorAll("rect, path, text")) {
    const style = getComputedStyle(shape);
    const more = shape.matches("text") ? ["font-size", "font-weight"] : ["fill-opacity", "stroke"];
    for (const name of ["fill", ...more]) shape.setAttribute(name, style.getPropertyValue(name));
  }
  holder.remove();
  return new XMLSerializer().serializeToString(sheet);
}
