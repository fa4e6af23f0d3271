// Fitting text into a drawing, and setting a formula.

const ruler = /** @type {CanvasRenderingContext2D} */ (
  document.createElement("canvas").getContext("2d")
);

/** @param {string} text @param {string} font */
export function widthOf(text, font) {
  ruler.font = font;
  return Math.ceil(ruler.measureText(text).width);
}

/** @param {string} text @param {number} width @param {string} font */
export function shortened(text, width, font) {
  if (widthOf(text, font) <= width) return text;
  const letters = [...text].slice(0, 200);
  while (letters.length > 1 && widthOf(`${letters.join("")}…`, font) > width) letters.pop();
  return `${letters.join("").trimEnd()}…`;
}

/** Lines of whole words. @param {string} text @param {number} width @param {string} font */
export function wrapped(text, width, font) {
  /** @type {string[]} */
  const lines = [];
  for (const word of text.split(" ")) {
    const longer = `${lines.at(-1)} ${word}`;
    if (lines.length && widthOf(longer, font) <= width) lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  return lines;
}

/** A formula as runs of text: letters in italics, unless they are in backticks. @param {string} formula */
export function runs(formula) {
  const matches = [...formula.matchAll(/`(.+?)`|_(.)|([a-zA-Z])|[^`_a-zA-Z]+/g)];
  return matches.map(([all, word, sub, letter]) => ({
    text: word ?? sub ?? all,
    sub: Boolean(sub),
    italic: /^[a-z]$/i.test(sub ?? letter ?? ""),
  }));
}
