// Presses the hidden download button beside it, once for each file that was asked for.

import { mounted } from "../../scripts/dom.js";

/** @type {Set<string>} */
const saved = new Set();

export default mounted((root) => (/** @type {{data: string}} */ { data: file }) => {
  const press = () => {
    const button = root.closest(".st-key-report-file")?.querySelector("button");
    if (button) button.click();
    else if (root.isConnected) requestAnimationFrame(press);
  };
  if (!saved.has(file)) requestAnimationFrame(press);
  saved.add(file);
});
