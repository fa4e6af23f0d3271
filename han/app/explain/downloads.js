// Downloads and the link. Both are of the view as it stands at the click.

import { download, find, findAll, html, targetOf, update } from "../scripts/dom.js";
import { LONGEST, queryOf } from "../scripts/link.js";
import { messageOf, post } from "../scripts/server.js";
import { tab } from "../scripts/tab.js";
import { partsOf, question } from "./question.js";

const SAID_FOR = 2500; // milliseconds

/** @param {HTMLElement} box a text, and the button that copies it */
function startCopying(box) {
  const [text, button] = [find(box, ":first-child"), find(box, "button")];
  const title = button.textContent;
  button.onclick = async () => {
    getSelection()?.selectAllChildren(text);
    try {
      await navigator.clipboard.writeText(text.textContent);
      button.textContent = "Copied";
    } catch {
      button.textContent = "Selected: now copy it"; // without TLS there is no clipboard
    }
    setTimeout(() => button.replaceChildren(title), SAID_FOR);
  };
}

/** @param {HTMLElement} root @param {AbortSignal} unmounted */
export function startDownloads(root, unmounted) {
  const part = partsOf(root);
  let [remark, widthWarning, sharedQuery] = ["", "", ""];

  function show() {
    const text = widthWarning || remark;
    [part("remark").hidden, part("remark").textContent] = [!text, text];
    part("share").toggleAttribute("disabled", Boolean(tab.view.saved));
    part("shared").hidden = !sharedQuery;
  }

  part("formats").onclick = async (event) => {
    const button = targetOf(event, "button");
    if (!button) return;
    const { view } = tab;
    let said;
    button.ariaBusy = "true";
    try {
      const format = button.getAttribute("value");
      const { headers, content } = await post("download", { ...question(), format });
      download(headers.get("han-name") ?? "han", content);
      said = decodeURIComponent(headers.get("han-remark") ?? "");
    } catch (error) {
      said = messageOf(error);
    }
    button.ariaBusy = "false";
    // A remark on a width that has since been corrected would only mislead.
    if (view.width === tab.view.width) remark = said;
    show();
  };

  part("share").onclick = () => {
    const query = queryOf(tab.view);
    const link = `${location.origin}${location.pathname}${query}`;
    if (link.length > LONGEST) {
      const [length, limit] = [link.length, LONGEST].map((count) => count.toLocaleString("en"));
      remark = `This text is too long for a link: the address would have ${length} characters, and the limit is ${limit}. Send the JSON or the HTML instead.`;
    } else {
      [remark, sharedQuery] = ["", query];
      part("link").textContent = link;
      tab.showInAddress(query);
    }
    show();
  };

  findAll(root, ".copyable").forEach(startCopying);

  let shown = tab.view;
  tab.onChange(() => {
    if (shown !== tab.view) [remark, sharedQuery] = ["", ""];
    shown = tab.view;
    show();
  }, unmounted);

  return {
    /** @param {[string, string][]} formats */
    offer(formats) {
      update(
        part("formats"),
        formats.map(([value, title]) => html("button", { value }, title)),
      );
    },
    /** @param {string} warning */
    warnOfWidth(warning) {
      widthWarning = warning;
      show();
    },
  };
}
