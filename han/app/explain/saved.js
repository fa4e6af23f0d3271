// Opening a figure that was saved as JSON, and going on from it with a model.

import { html, setText } from "../scripts/dom.js";
import { ask, messageOf } from "../scripts/server.js";
import { joined } from "../scripts/strikes.js";
import { tab } from "../scripts/tab.js";
import { imposed } from "../scripts/view.js";
import { partsOf } from "./question.js";

/** @param {File} file @returns {Promise<string>} */
function base64Of(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",")[1] ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
}

/** @param {File} file @param {number} largest bytes */
async function open(file, largest) {
  if (file.size > largest) {
    throw new Error(
      `${file.name} is over ${largest / 1e6} MB, the most that the page opens. Use han draw.`,
    );
  }
  /** @type {[string, string]} */
  const saved = [file.name, await base64Of(file)];
  const fields = await ask("open", saved);
  const struck = joined(fields.text, fields.struck);
  tab.change(imposed(tab.view, { ...fields, struck, saved }));
}

/** The figure's own checkpoints, where they are all here. */
function nextCheckpoints() {
  const theirs = [...new Set(tab.drawable?.checkpoints)];
  const listed = tab.catalog.checkpoints.map(({ name }) => name);
  const allHere = theirs.length > 0 && theirs.every((name) => listed.includes(name));
  return allHere ? theirs : tab.view.checkpoints;
}

/** @param {HTMLElement} root @param {AbortSignal} unmounted */
export function startSaved(root, unmounted) {
  const close = partsOf(root)("close");
  const title = "Open an explanation or a comparison that was saved as JSON";
  const button = html("button", { class: "quiet", title }, "Open a saved figure");
  const chooser = html("input", { type: "file", accept: ".json,application/json", hidden: "" });
  const opener = { button, largest: 0 };

  root.append(chooser);
  button.onclick = () => chooser.click();
  chooser.onchange = () => {
    const [file] = chooser.files ?? [];
    chooser.value = "";
    if (file) open(file, opener.largest).catch((error) => tab.change({}, [messageOf(error)]));
  };
  close.onclick = () => tab.change({ saved: null, checkpoints: nextCheckpoints() });
  tab.onChange(() => {
    close.hidden = !tab.view.saved || !tab.view.checkpoints.length;
    setText(close, `Explain this text with ${nextCheckpoints().join(", ")}`);
  }, unmounted);
  return opener;
}
