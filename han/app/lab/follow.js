// Follow a word: lays the steps out, and lights what is pointed at.

/** @import { Sentence } from "./parts.js" */
/** @import { Level, Step, Trace } from "./steps.js" */
import { download, find, findAll, html, svg, targetOf, update } from "../scripts/dom.js";
import { tab } from "../scripts/tab.js";
import { addCursor } from "./cursor.js";
import { drawStep, slide } from "./figures.js";
import { clamp } from "./numbers.js";
import { changeLab, onWidth } from "./parts.js";
import { blockSteps, verdictStep } from "./steps.js";
import { runs } from "./text.js";

const SIDE_BY_SIDE = 830; // pixels that a block needs for its five steps
const ROW = 20;
const NAMES = 76; // the width of the rows' names
const SAVE_ICON = "M7 1.5v8M3.5 6 7 9.5 10.5 6M2 12.5h10";

/** @param {Sentence} sentence */
function textOf({ words, spaced }) {
  return words.map((word, at) => (spaced[at] ? ` ${word}` : word)).join("");
}

/** @template T @param {Level} level @param {T[]} items */
const inWindow = ({ first, size }, items) => items.slice(first, first + size);

/** @param {Step} step @param {Trace} trace */
function captionOf(step, { levels, chosen, checkpoint, readable }) {
  const { count } = levels[step.kind === "word" ? 0 : 1];
  const rows = `${step.kind}s ${step.first + 1} to ${step.first + step.names.length} of ${count}`;
  const where = step.kind === "word" ? `, in sentence ${chosen + 1}` : "";
  const has = (/** @type {string} */ kind) => step.columns.some((column) => column.kind === kind);
  const parts = [
    `${checkpoint}: ${rows}${where}.`,
    has("strip") && "Violet is above zero, and orange below.",
    has("cell") && "Violet is for a label, and orange against it.",
    !readable && "It cannot read this text.",
  ];
  return parts.filter(Boolean).join(" ");
}

/** @param {HTMLElement} root @param {AbortSignal} unmounted */
export function startFollow(root, unmounted) {
  const [tip, sentenceLine] = [find(root, ".han-tip"), find(root, ".lab-sentence")];
  /** @type {Trace} */
  let trace;

  /** @param {string | null | undefined} item such as "word-3" */
  function light(item) {
    for (const each of findAll(root, ".pointed")) each.classList.remove("pointed");
    const sentence = item?.startsWith("word") && `sentence-${trace.chosen}`;
    for (const each of findAll(root, `[data-item="${item}"], [data-item="${sentence}"]`)) {
      each.classList.add("pointed");
    }
  }

  /** @param {string} text none hides the tip @param {DOMRect} [over] */
  function showTip(text, over) {
    tip.hidden = !text;
    if (!over) return;
    tip.textContent = text;
    const { left, top, width } = root.getBoundingClientRect();
    const middle = over.left + over.width / 2 - left;
    tip.style.left = `${clamp(middle - tip.offsetWidth / 2, 0, width - tip.offsetWidth)}px`;
    tip.style.top = `${over.top - top - tip.offsetHeight - 8}px`;
  }

  /** @param {number} sentence */
  const open = (sentence) => changeLab({ sentence, word: 0 });

  /** @param {Step} step */
  function frame(step) {
    const purpose = `Save step ${step.number} as SVG`;
    const icon = svg("svg", { viewBox: "0 0 14 14" }, svg("path", { d: SAVE_ICON }));
    const save = html("button", { title: purpose, "aria-label": purpose }, icon);
    save.onclick = () => {
      const drawing = slide(step, captionOf(step, trace), root.parentElement ?? root);
      download(`step-${step.number}.svg`, new Blob([drawing], { type: "image/svg+xml" }));
    };
    const formula = runs(step.formula).map(({ text, sub, italic }) =>
      html(sub ? "sub" : "span", {}, italic ? html("i", {}, text) : text),
    );
    return html(
      "figure",
      { "data-step": step.number },
      html("figcaption", {}, html("span", {}, step.number), html("b", {}, step.title), save),
      html("div", { class: "lab-formula" }, formula),
      html("div", { class: "lab-drawing" }),
    );
  }

  /** @param {string} name @param {Step[]} steps @param {(width: number) => number} nameWidth */
  function layOut(name, steps, nameWidth) {
    const block = find(root, `[data-steps="${name}"]`);
    const stacked = block.clientWidth < SIDE_BY_SIDE;
    const font = getComputedStyle(root).fontFamily;
    const frames = steps.map(frame);
    block.style.minHeight = `${block.offsetHeight}px`; // or the page would scroll while it is empty
    block.classList.toggle("stacked", stacked);
    block.replaceChildren(...frames);
    const widths = frames.map((each) => each.clientWidth);
    for (const [at, step] of steps.entries()) {
      const names = stacked || at === 0 ? nameWidth(widths[at]) : 0;
      const drawing = drawStep(step, { width: widths[at], names, row: ROW, font });
      find(frames[at], ".lab-drawing").append(addCursor(step, drawing, { showTip, light, open }));
    }
    block.style.minHeight = "";
  }

  /** @param {string} name @param {string} text @param {boolean[]} canGo @param {(way: number) => void} go */
  function pager(name, text, canGo, go) {
    const place = find(root, `[data-pager="${name}"]`);
    find(place, "span").textContent = text;
    for (const [at, button] of findAll(place, "button").entries()) {
      button.ariaDisabled = String(!canGo[at]);
      button.onclick = () => canGo[at] && go(at ? 1 : -1);
    }
    return place;
  }

  /** @param {string} name @param {Level} level @param {(item: number) => void} go */
  function windowPager(name, { first, size, count }, go) {
    const text = `${first + 1} to ${Math.min(first + size, count)} of ${count}`;
    const canGo = [first > 0, first + size < count];
    pager(name, text, canGo, (way) => go(first + way * size)).hidden = count <= size;
  }

  function showSentence() {
    const [level] = trace.levels;
    const { words, unknown, meant, spaced } = trace.sentences[trace.chosen];
    const nodes = inWindow(level, words).flatMap((word, row) => {
      const at = level.first + row;
      const isUnknown = unknown.includes(at);
      const title = isUnknown
        ? "Unknown to the model: all such words share one embedding"
        : meant[at] && `Read as “${meant[at]}”`;
      const looks = { "data-item": `word-${at}`, class: isUnknown && "han-unknown", title };
      return [new Text(spaced[at] ? " " : ""), html("span", looks, word)];
    });
    update(sentenceLine, nodes);
  }

  function draw() {
    if (!trace || !root.clientWidth) return;
    const { chosen, sentences, levels, labels } = trace;
    const [words, review] = levels;
    const focused = root.querySelector("[data-step]:focus-within")?.getAttribute("data-step");
    const wordNames = inWindow(words, sentences[chosen].words);
    const names = inWindow(review, sentences).map(
      (sentence, at) => `${review.first + at + 1}. ${textOf(sentence)}`,
    );

    // Counted from the view, so that two quick clicks turn two pages.
    const last = sentences.length - 1;
    const turn = (/** @type {number} */ way) =>
      open(clamp(Math.min(tab.view.lab.sentence ?? 0, last) + way, 0, last));
    pager("sentence", `Sentence ${chosen + 1} of ${last + 1}`, [chosen > 0, chosen < last], turn);
    windowPager("word", words, (word) => changeLab({ word }));
    windowPager("sentences", review, open);
    showSentence();

    layOut("words", blockSteps(words, wordNames, "word"), () => NAMES);
    layOut("sentences", blockSteps(review, names, "sentence"), () => NAMES);
    layOut("verdict", [verdictStep(trace, names)], (width) =>
      clamp(width - labels.length * 96, 92, width / 2),
    );
    for (const row of findAll(root, `[data-item="sentence-${chosen}"]`))
      row.classList.add("chosen");
    showTip("");
    findAll(root, `[data-step="${focused}"] .lab-drawing > svg`)[0]?.focus({ preventScroll: true });
  }

  sentenceLine.onpointerover = (event) => light(targetOf(event, "[data-item]")?.dataset.item);
  sentenceLine.onpointerleave = () => light(null);
  onWidth(root, draw, unmounted);
  return {
    /** @param {Trace} next */
    draw(next) {
      trace = next;
      draw();
    },
  };
}
