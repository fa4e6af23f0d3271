// Joins a breakdown's bars to the heatmap's words: pointing at either lights both.

/** @import { Span } from "./strikes.js" */
import { findAll, targetOf } from "./dom.js";

const [BARS, WORDS] = [".han-step[data-phrase]", ".han-box[data-span]"];

/** The pooled bar has several. @param {HTMLElement} element */
const spansOf = ({ dataset }) =>
  (dataset.phrase ?? dataset.span ?? "")
    .split(" ")
    .map((span) => /** @type {Span} */ (span.split("-").map(Number)));

/** @param {Span[]} spans @param {HTMLElement} word */
function hold(spans, word) {
  const [[start, end]] = spansOf(word);
  return spans.some(([from, to]) => from < end && start < to);
}

/**
 * @param {HTMLElement} root holds both
 * @param {(span: Span) => void} [onStrike] for a click or a key on a bar
 * @returns {() => void} call it when either has been drawn anew
 */
export function linkPhrases(root, onStrike) {
  /** @type {HTMLElement | null} */
  let last = null;

  /** @param {HTMLElement | null} pointed a bar or a word */
  function light(pointed) {
    last = pointed;
    for (const old of findAll(root, ".han-lit")) old.classList.remove("han-lit");
    const bar = pointed?.matches(WORDS)
      ? findAll(root, BARS).find((each) => hold(spansOf(each), pointed))
      : pointed;
    root.classList.toggle("at-bar", Boolean(bar) && bar === pointed);
    if (!bar) return;
    // A word lights just its own phrase, of all those that are pooled.
    const spans = spansOf(bar).filter((span) => bar === pointed || hold([span], pointed ?? bar));
    const words = findAll(root, WORDS).filter((word) => hold(spans, word));
    for (const each of [bar, ...words]) each.classList.add("han-lit");
  }

  /** @param {HTMLElement | null} bar */
  function strike(bar) {
    if (bar && !bar.matches(".han-pooled")) onStrike?.(spansOf(bar)[0]);
  }

  let onlyLooks = false; // on a touch screen the first tap lights, and the second strikes
  /** @param {Event} event */
  const follow = (event) => light(targetOf(event, `${BARS}, ${WORDS}`));
  root.addEventListener("pointerover", (event) => event.pointerType === "touch" || follow(event));
  root.addEventListener("pointerleave", (event) => event.pointerType === "touch" || light(null));
  root.addEventListener("focusin", follow);
  root.addEventListener("focusout", () => light(null));
  root.addEventListener("pointerdown", (event) => {
    onlyLooks = event.pointerType === "touch" && !targetOf(event, ".han-lit");
  });
  root.addEventListener("click", (event) => {
    if (onlyLooks) follow(event);
    else strike(targetOf(event, BARS));
  });
  root.addEventListener("keydown", (event) => {
    const bar = targetOf(event, BARS);
    const step = { ArrowDown: 1, ArrowUp: -1, Enter: 0, " ": 0 }[event.key];
    if (!bar || step === undefined) return;
    event.preventDefault();
    const bars = findAll(root, BARS);
    if (step) bars[bars.indexOf(bar) + step]?.focus();
    else strike(bar);
  });
  return () => light(last?.isConnected ? last : null);
}
