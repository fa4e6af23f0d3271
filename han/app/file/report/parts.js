// A part of the report, on the page. A click on a theme or a slice is sent to Python.

import { mounted, parsed, targetOf, update } from "../../scripts/dom.js";
import { followTheme } from "../../scripts/theme.js";

/**
 * @typedef {import("../../scripts/dom.js").Component<string>
 *   & {setTriggerValue: (name: string, value: unknown) => void}} Part
 */

export default mounted((root, unmounted) => {
  root.className = "report";
  followTheme(root, unmounted);
  /** @type {string | undefined} */
  let lastSubject;
  return (/** @type {import("../../scripts/dom.js").Component<string>} */ part) => {
    update(root, parsed(part.data).childNodes);
    // A click far down the page changes what is drawn here, so bring that into view.
    const subject = root.querySelector("[data-subject]")?.getAttribute("data-subject") ?? "";
    if (subject && subject !== lastSubject) root.scrollIntoView({ block: "nearest" });
    lastSubject = subject;
    root.onclick = (event) => {
      const place = targetOf(event, "[data-place]")?.dataset.place;
      if (place) /** @type {Part} */ (part).setTriggerValue("place", place);
    };
  };
});
