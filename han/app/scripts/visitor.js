// Where our cookie does not reach the server, the browser is known by a token that it keeps.

/** @import { Component } from "./dom.js" */
import { mounted } from "./dom.js";

const KEY = "han-visitor";
const SEND_AGAIN = 500; // milliseconds

/** @type {{token: string, kept: boolean} | null} */
let identity = null;

/** For every request to our routes. @returns {Record<string, string>} */
export const visitorHeaders = () => (identity ? { "x-han-visitor": identity.token } : {});

function identified() {
  const bytes = [...crypto.getRandomValues(new Uint8Array(16))];
  const fresh = bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("");
  try {
    const token = localStorage.getItem(KEY)?.match(/^[0-9a-f]{32}$/)?.[0] ?? fresh;
    localStorage.setItem(KEY, token);
    return { token, kept: true };
  } catch {
    return { token: fresh, kept: false };
  }
}

export default mounted((_, unmounted) => {
  let timer = 0;
  identity ??= identified();

  // Streamlit drops what is sent while it changes page or reconnects, so this repeats.
  /** @param {Component<boolean>} component its data says whether the server has the token */
  return function send(component) {
    clearTimeout(timer);
    if (component.data || unmounted.aborted) return;
    component.setStateValue("sent", { ...identity, time: Date.now() });
    timer = setTimeout(send, SEND_AGAIN, component);
  };
});
