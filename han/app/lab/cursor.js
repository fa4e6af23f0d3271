// Reading a step's numbers: the pointer and the arrow keys move one cursor over them.

/** @import { Step } from "./steps.js" */
import { fill } from "../scripts/dom.js";
import { box } from "./figures.js";
import { clamp, fixed } from "./numbers.js";
import { shortened } from "./text.js";

/** @type {Record<string, [rows: number, cells: number]>} */
const MOVES = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  Home: [0, -1e6],
  End: [0, 1e6],
};

/**
 * @param {Step} step
 * @param {ReturnType<typeof import("./figures.js").drawStep>} drawing
 * @param {object} page
 * @param {(text: string, over?: DOMRect) => void} page.showTip
 * @param {(item: string | null) => void} page.light
 * @param {(sentence: number) => void} page.open
 */
export function addCursor(step, { element, spots, rowY, row }, { showTip, light, open }) {
  const rows = [...new Set(spots.map((spot) => spot.at))].sort((a, b) => a - b);
  const cursor = element.appendChild(box(0, 0, 0, 0, "cursor", { rx: 1 }));
  let [line, place] = [rows.indexOf(0), 0];
  const isItem = () => step.names[rows[line]] !== undefined;

  function cells() {
    return spots
      .filter((spot) => spot.at === rows[line])
      .flatMap((spot) => {
        const width = spot.width / spot.values.length;
        return spot.values.map((_, index) => ({ spot, index, width, x: spot.x + index * width }));
      });
  }

  function show(scroll = false) {
    const inRow = cells();
    place = clamp(place, 0, inRow.length - 1);
    const { spot, index, width, x } = inRow[place];
    const { at, values, name, halves } = spot;
    const half = halves ? (index < values.length / 2 ? ", forward" : ", backward") : "";
    const which = values.length > 1 ? `[${index}]${half}` : "";
    const owner = [...step.names, ...(step.totals ?? [])][at];
    const heading = owner === undefined ? "" : `${shortened(owner, 260, "13px sans-serif")}\n`;
    fill(cursor, { x: x - 1, y: rowY(at) + 1, width: width + 2, height: row - 2 });
    if (scroll) cursor.scrollIntoView({ block: "nearest", inline: "nearest" });
    showTip(
      `${heading}${name}${which} = ${fixed(values[index], 4)}`,
      cursor.getBoundingClientRect(),
    );
    light(isItem() ? `${step.kind}-${step.first + at}` : null);
  }

  function hide() {
    fill(cursor, { height: 0 });
    showTip("");
    light(null);
  }

  /** Whether the pointer is on a row. @param {MouseEvent} event */
  function point({ clientX, clientY }) {
    const corner = element.getBoundingClientRect();
    const [x, y] = [clientX - corner.left, clientY - corner.top];
    const found = rows.findIndex((at) => rowY(at) <= y && y < rowY(at + 1));
    if (found < 0) {
      hide();
      return false;
    }
    line = found;
    place = cells().findLastIndex((cell) => cell.x <= x);
    show();
    return true;
  }

  function openSentence() {
    if (step.kind === "sentence" && isItem()) open(step.first + rows[line]);
  }

  element.addEventListener("pointermove", point);
  element.addEventListener("pointerleave", (event) => event.pointerType === "mouse" && hide());
  element.addEventListener("click", (event) => point(event) && openSentence());
  element.addEventListener("blur", hide);
  element.addEventListener("keyup", ({ key }) => key === "Tab" && show(true));
  element.addEventListener("keydown", (event) => {
    const move = MOVES[event.key];
    if (event.key === "Enter") openSentence();
    if (event.key === "Escape") hide();
    if (!move) return;
    event.preventDefault();
    line = clamp(line + move[0], 0, rows.length - 1);
    place += move[1] * (event.shiftKey ? 10 : 1);
    show(true);
  });
  const name = `Step ${step.number}, ${step.title}. The arrow keys read its numbers.`;
  return fill(element, { tabindex: 0, role: "application", "aria-label": name });
}
