// Scrolls just far enough to show the top of what follows it, once for each click of the visitor.

import { mounted } from "../scripts/dom.js";

/** @type {Set<string>} */
const answered = new Set();

export default mounted((root) => {
  root.style.scrollMargin = "5rem 0 min(45vh, 20rem)";
  return (/** @type {import("../scripts/dom.js").Component<string>} */ { data: click }) => {
    if (!answered.has(click)) root.scrollIntoView({ block: "nearest" });
    answered.add(click);
  };
});
