// Numbers as the lab writes them.

/** @param {number} value @param {number} low @param {number} high */
export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

/** With a true minus sign, and no "−0.00". @param {number} value */
export function fixed(value, digits = 3) {
  return value
    .toFixed(digits)
    .replace(/^-(?=[0.]+$)/, "")
    .replace("-", "−");
}

/** @param {number} value */
export const signed = (value, digits = 3) => fixed(value, digits).replace(/^(?=[0.]*[1-9])/, "+");
