// The verdicts, their odds, the reviewer's own score, and the breakdown.

/** @import { Span } from "../scripts/strikes.js" */
/** @import { Drawn } from "./explain.js" */
import { find, findAll, html, parsed, setText, update } from "../scripts/dom.js";
import { linkPhrases } from "../scripts/phrases.js";
import { tab } from "../scripts/tab.js";
import { followTheme } from "../scripts/theme.js";
import { partsOf } from "./question.js";

/**
 * One piece of markup a model. One that has not been heard keeps its old piece, faded.
 * @param {HTMLElement} place @param {string[]} pieces @param {number[]} unheard
 */
function showEach(place, pieces, unheard) {
  const next = pieces.map((piece, at) => {
    const fresh = find(parsed(piece), "div");
    const old = findAll(place, ":scope > div").find(
      ({ dataset }) => dataset.model === fresh.dataset.model,
    );
    if (!unheard.includes(at) || !old) return fresh;
    old.classList.add("late");
    return old.cloneNode(true);
  });
  update(place, next);
}

/**
 * @param {HTMLElement} root @param {AbortSignal} unmounted
 * @param {(span: Span, text: string) => void} onStrike the span is of that text
 */
export function startCard(root, unmounted, onStrike) {
  const part = partsOf(root);
  const [why, breakdown, score] = ["why", "breakdown", "score"].map(part);
  const useScore = find(score, "button", HTMLButtonElement);
  let [weighed, models] = ["", ""]; // the text and the models of the breakdown that is shown

  for (const each of [why, part("odds")]) followTheme(each, unmounted);
  const lightAgain = linkPhrases(root, (span) => onStrike(span, weighed));
  useScore.onclick = () => {
    const { value } = useScore;
    tab.change({ true_label: tab.view.true_label === value ? null : value });
  };
  // Columns' names stick just under the verdicts, however tall those are.
  const watcher = new ResizeObserver(([{ borderBoxSize }]) =>
    root.style.setProperty("--pinned", `${borderBoxSize[0].blockSize}px`),
  );
  watcher.observe(find(root, ".pinned"));
  unmounted.addEventListener("abort", () => watcher.disconnect());

  return (/** @type {Drawn} */ drawn, /** @type {string} */ text) => {
    showEach(part("verdicts"), drawn.verdicts, drawn.unheard);
    showEach(part("odds"), drawn.odds, drawn.unheard);

    const printed = drawn.pasted.score;
    score.hidden = !printed;
    setText(find(score, "span"), printed?.said ?? "");
    [useScore.hidden, useScore.value] = [!printed?.label, printed?.label ?? ""];
    setText(useScore, tab.view.true_label === useScore.value ? "Remove" : "Use as true label");

    // The last breakdown holds its place, faded, until the next has some model's bars.
    const next = parsed(drawn.breakdown);
    const named = findAll(part("verdicts"), "small").map((each) => each.textContent);
    const isSame = breakdown.hasChildNodes() && models === String(named);
    const keepsOld = isSame && drawn.is_weighing && !next.querySelector(".han-step");
    breakdown.classList.toggle("late", keepsOld);
    why.classList.toggle("han-live", !tab.view.saved);
    if (!keepsOld) {
      // Neither a strike nor a half-filled table must pull up the words that stand below.
      const holds = isSame && (drawn.is_weighing || (text === weighed && tab.view.struck.length));
      why.style.setProperty("--held", holds ? `${why.offsetHeight}px` : "0");
      for (const bar of tab.view.saved ? [] : findAll(next, "[data-phrase]:not(.han-pooled)")) {
        [bar.role, bar.ariaPressed] = ["button", String(bar.matches(".han-struck"))];
      }
      update(breakdown, next.childNodes);
      [weighed, models] = [text, String(named)];
    }
    const remarks = drawn.remarks.map((line) => html("p", { class: "hint" }, line));
    if (!drawn.is_weighing) update(part("remarks"), remarks);
    lightAgain();
  };
}
