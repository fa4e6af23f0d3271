// A heatmap by itself, on a page that Python draws.

import { mounted } from "./dom.js";
import { Heatmap } from "./heatmap.js";
import { linkPhrases } from "./phrases.js";

export default mounted((root, unmounted) => {
  const heatmap = new Heatmap(root, unmounted);
  linkPhrases(root);
  return (/** @type {import("./dom.js").Component<string>} */ { data }) => heatmap.show(data);
});
