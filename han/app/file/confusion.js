// A confusion matrix whose cells are buttons. A click sends [true, predicted]; a second one, [].

import { html, mounted, targetOf, update } from "../scripts/dom.js";

/** @typedef {{counts: number[][], names: string[], chosen: number[] | null}} Matrix */
/** @typedef {{setTriggerValue: (name: string, value: unknown) => void}} Trigger */

/** @param {Matrix} matrix @param {number} row @param {number} column */
function cell({ counts, names, chosen }, row, column) {
  const count = counts[row][column];
  const total = counts[row].reduce((sum, each) => sum + each);
  const title = `True ${names[row]}, predicted ${names[column]}: ${count}`;
  const pressed = chosen?.[0] === row && chosen[1] === column;
  const attributes = {
    title,
    "aria-label": title,
    "aria-pressed": String(pressed),
    value: JSON.stringify(pressed ? [] : [row, column]),
    class: !count && "none",
    style: `--share: ${(85 * count) / (total || 1)}%`,
  };
  return html("td", {}, html("button", attributes, count.toLocaleString("en")));
}

/** @param {Matrix} matrix */
function table(matrix) {
  const { names } = matrix;
  const axes = [
    html("th", { rowspan: 2, class: "axis" }, "True"),
    html("th", { colspan: names.length, class: "axis" }, "Predicted"),
  ];
  const heads = names.map((name) => html("th", { title: name, scope: "col" }, name));
  const rows = names.map((name, row) => {
    const cells = names.map((_, column) => cell(matrix, row, column));
    return html("tr", {}, html("th", { scope: "row" }, name), cells);
  });
  const head = html("thead", {}, html("tr", {}, axes), html("tr", {}, heads));
  return html("table", { class: names.length > 12 && "many" }, head, html("tbody", {}, rows));
}

export default mounted((root) => {
  root.className = "confusion";
  return (/** @type {import("../scripts/dom.js").Component<Matrix>} */ component) => {
    const { data, setTriggerValue } = /** @type {typeof component & Trigger} */ (component);
    update(root, [table(data)]);
    root.onclick = (event) => {
      const value = targetOf(event, "button")?.getAttribute("value");
      if (value) setTriggerValue("cell", JSON.parse(value));
    };
  };
});
