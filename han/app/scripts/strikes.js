// Struck words, as spans of the text. They need no tokenizer, so they hold for every checkpoint.
// Spans count code points, as Python does, and not JavaScript's UTF-16 units.

/** @typedef {[start: number, end: number]} Span */

/** @param {string} character */
const isBlank = (character) => /[\s\p{Cc}\p{Cf}]/u.test(character);

/**
 * Strikes out the span, or restores it if all of it is struck.
 * @param {string} text @param {Span[]} struck @param {Span} span
 */
export function toggled(text, struck, span) {
  const [start, end] = span;
  if (!struck.some(([first, last]) => first <= start && end <= last)) {
    return joined(text, [...struck, span]);
  }
  /** @type {Span[]} */
  const remains = struck.flatMap(([first, last]) => [
    [first, Math.min(last, start)],
    [Math.max(first, end), last],
  ]);
  return joined(text, remains);
}

/**
 * In order, trimmed, and made one wherever nothing visible lies between two.
 * @param {string} text @param {Span[]} spans @returns {Span[]}
 */
export function joined(text, spans) {
  const characters = [...text];
  /** @type {Span[]} */
  const found = [];
  for (let [start, end] of spans.toSorted(([a], [b]) => a - b)) {
    while (start < end && isBlank(characters[start])) start++;
    while (start < end && isBlank(characters[end - 1])) end--;
    if (start >= end) continue;
    const last = found.at(-1);
    if (last && characters.slice(last[1], start).every(isBlank)) last[1] = Math.max(last[1], end);
    else found.push([start, end]);
  }
  return found;
}

/** Whether a word of one text is still there in another. @param {Span} span @param {string[]} texts */
export function standsInBoth([, end], ...texts) {
  const [first, second] = texts.map((text) => [...text]);
  const goesOn = first[end] !== second[end] && /[\p{L}\p{N}]/u.test(second[end] ?? "");
  return !goesOn && first.slice(0, end).join("") === second.slice(0, end).join("");
}
