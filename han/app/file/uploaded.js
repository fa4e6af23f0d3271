// The server has stored this file. Taking it out of the uploader frees Streamlit's copy in memory.

import { findAll } from "../scripts/dom.js";

/** @param {import("../scripts/dom.js").Component<string>} component its data is the file's name */
export default function ({ data: name }) {
  const buttons = findAll(document, ".st-key-file button");
  buttons.find((button) => button.ariaLabel?.includes(name))?.click();
}
