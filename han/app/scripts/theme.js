// On every page: marks the document as light or dark, for the styles that Streamlit's theme lacks.

const CHANGED = "han-theme";

/** @param {import("./dom.js").Component<null>} component */
export default function ({ parentElement }) {
  const host = parentElement instanceof ShadowRoot ? parentElement.host : parentElement;
  const background = getComputedStyle(host).getPropertyValue("--st-background-color");
  document.documentElement.dataset.theme = isDark(background) ? "dark" : "light";
  dispatchEvent(new Event(CHANGED));
}

/** @param {string} colour */
function isDark(colour) {
  const hex = /^#([0-9a-f]{2})([0-9a-f]{2})([0-9a-f]{2})/i.exec(colour.trim());
  if (!hex) return matchMedia("(prefers-color-scheme: dark)").matches;
  return hex.slice(1).reduce((sum, part) => sum + Number.parseInt(part, 16), 0) < 384;
}

/**
 * Keeps `data-theme` on an element, since styles in a shadow root can't see the document's.
 * @param {HTMLElement} element @param {AbortSignal} signal
 */
export function followTheme(element, signal) {
  const copy = () => {
    element.dataset.theme = document.documentElement.dataset.theme;
  };
  addEventListener(CHANGED, copy, { signal });
  copy();
}
