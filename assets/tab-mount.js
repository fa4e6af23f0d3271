// On every page, after tab.js.
export default function ({ data, parentElement, setStateValue }) {
  const background = getComputedStyle(parentElement.host).getPropertyValue("--st-background-color");
  document.documentElement.dataset.theme = isDark(background) ? "dark" : "light";
  dispatchEvent(new Event("han-theme"));
  tab.channels.tab = setStateValue;
  tab.hear(data);
}

function isDark(colour) {
  const hex = /^#([0-9a-f]{2})([0-9a-f]{2})([0-9a-f]{2})/i.exec(colour.trim());
  if (!hex) return matchMedia("(prefers-color-scheme: dark)").matches;
  return hex.slice(1).reduce((sum, part) => sum + parseInt(part, 16), 0) < 384;
}
