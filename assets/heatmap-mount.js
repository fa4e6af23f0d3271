// A heatmap by itself, after heatmap.js.
const heatmaps = new WeakMap();

export default function ({ data, parentElement }) {
  if (!heatmaps.has(parentElement)) {
    heatmaps.set(parentElement, new Heatmap(parentElement.appendChild(document.createElement("div"))));
  }
  const heatmap = heatmaps.get(parentElement);
  heatmap.show(data);
  return () => heatmap.close();
}
