// Sends a chosen or dropped file to our route, and tells the page the id that it was given.

/** @import { Component } from "../scripts/dom.js" */
import { html, mounted } from "../scripts/dom.js";
import { Away, messageOf, ROUTES } from "../scripts/server.js";
import { visitorHeaders } from "../scripts/visitor.js";

/** @typedef {{accept: string, largest: number, tooLarge: string}} Data */
/** @typedef {{setTriggerValue: (name: string, value: unknown) => void}} Trigger */

/**
 * Not `fetch`, which can't tell how much has been sent.
 * @param {File} file @param {(share: number) => void} onProgress @returns {Promise<string>}
 */
function send(file, onProgress) {
  const request = new XMLHttpRequest();
  request.open("PUT", new URL("upload", ROUTES));
  const headers = { ...visitorHeaders(), "x-han-name": encodeURIComponent(file.name) };
  for (const [name, value] of Object.entries(headers)) request.setRequestHeader(name, value);
  request.responseType = "json";
  request.upload.onprogress = ({ loaded, total }) => onProgress(loaded / total);
  return new Promise((resolve, reject) => {
    request.onerror = () => reject(new Away());
    request.onload = () => {
      const { id, error } = request.response ?? {};
      if (id) resolve(id);
      else reject(new Error(error ?? `The server answered with error ${request.status}.`));
    };
    request.send(file);
  });
}

export default mounted((root) => {
  /** @type {Component<Data> & Trigger} */
  let component;
  const input = html("input", { type: "file" });
  const status = html("p", { role: "status" });
  const formats = "CSV, TSV, JSON, a workbook, Parquet, or text with one review a line";
  const zone = html(
    "label",
    {},
    input,
    html("b", {}, "Choose a file"),
    html("span", {}, "or drop it here", html("small", {}, formats)),
  );
  root.className = "uploader";
  root.append(zone, status);

  /** @param {string} text */
  function say(text, isRefusal = false) {
    status.textContent = text;
    status.classList.toggle("refusal", isRefusal);
  }

  /** The last of several is opened. @param {File[]} files */
  async function take(files) {
    let id = "";
    for (const file of files) {
      try {
        if (file.size > component.data.largest) throw new Error(component.data.tooLarge);
        id = await send(file, (share) => say(`${file.name}: ${Math.floor(100 * share)}%`));
      } catch (error) {
        return say(`${file.name} was not kept. ${messageOf(error)}`, true);
      }
    }
    say("");
    if (id) component.setTriggerValue("uploaded", id);
  }

  input.onchange = () => {
    take([...(input.files ?? [])]);
    input.value = ""; // so that the same file can be chosen again
  };
  zone.ondragover = (event) => {
    event.preventDefault();
    zone.className = "over";
  };
  zone.ondragleave = () => zone.removeAttribute("class");
  zone.ondrop = (event) => {
    event.preventDefault();
    zone.removeAttribute("class");
    take([...(event.dataTransfer?.files ?? [])]);
  };
  return (/** @type {Component<Data>} */ next) => {
    component = /** @type {typeof component} */ (next);
    input.accept = next.data.accept;
  };
});
