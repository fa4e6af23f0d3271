// A confusion matrix whose cells are buttons. A click sends [true, predicted]; a second one, [].
export default function ({ data: { counts, names, chosen }, parentElement, setTriggerValue }) {
  const add = (parent, tag, properties = {}) =>
    parent.appendChild(Object.assign(document.createElement(tag), properties));
  const focused = parentElement.activeElement?.ariaLabel;
  parentElement.querySelector(".confusion")?.remove();
  const table = add(add(parentElement, "div", { className: "confusion" }), "table");
  table.classList.toggle("many", names.length > 12);

  const head = table.createTHead();
  const above = head.insertRow();
  add(above, "th", { textContent: "True", rowSpan: 2, className: "axis" });
  add(above, "th", { textContent: "Predicted", colSpan: names.length, className: "axis" });
  const heads = head.insertRow();
  for (const name of names) add(heads, "th", { textContent: name, title: name, scope: "col" });

  const body = table.createTBody();
  counts.forEach((line, row) => {
    const cells = body.insertRow();
    const total = Math.max(line.reduce((sum, count) => sum + count), 1);
    add(cells, "th", { textContent: names[row], scope: "row" });
    line.forEach((count, column) => {
      const pressed = chosen?.[0] === row && chosen?.[1] === column;
      const title = `True ${names[row]}, predicted ${names[column]}: ${count}`;
      const button = add(cells.insertCell(), "button", {
        textContent: count.toLocaleString("en"),
        title,
        ariaLabel: title,
        ariaPressed: pressed,
        className: count ? "" : "none",
        onclick: () => setTriggerValue("cell", pressed ? [] : [row, column]),
      });
      button.style.setProperty("--share", `${(85 * count) / total}%`);
      if (title === focused) button.focus({ preventScroll: true });
    });
  });
}
