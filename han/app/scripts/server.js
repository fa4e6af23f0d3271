// Asking the page's routes. A request holds the whole question, so it can be sent again at any time.

import { visitorHeaders } from "./visitor.js";

export const ROUTES = new URL("../../../", import.meta.url); // this file is ROUTES/scripts/app/scripts/
const EVENTS = "text/event-stream";
const GATEWAY_ERRORS = [502, 503, 504];

export class Away extends Error {
  message = "The server can't be reached. Try again in a moment.";
}

/**
 * Throws `Away` where the server does not answer, and its own words where it refuses.
 * @param {string} route @param {unknown} body @returns {Promise<{headers: Headers, content: Blob}>}
 */
export function post(route, body) {
  return exchange(route, body, "*/*", async (reply) => ({
    headers: reply.headers,
    content: await reply.blob(),
  }));
}

/**
 * @param {string} route @param {unknown} body @param {AbortSignal} [signal]
 * @param {(share: number) => void} onProgress
 * @returns {Promise<any>}
 */
export async function ask(route, body, signal, onProgress = () => {}) {
  /** @param {Response} reply */
  const read = (reply) =>
    reply.body && reply.headers.get("content-type")?.startsWith(EVENTS)
      ? lastEvent(reply.body, onProgress)
      : reply.json();
  const answer = await exchange(route, body, EVENTS, read, signal);
  if (answer.error) throw new Error(answer.error);
  return answer;
}

/**
 * Slow work sends the share that is done, again and again, and then its answer.
 * @param {NonNullable<Response["body"]>} stream @param {(share: number) => void} onProgress
 */
async function lastEvent(stream, onProgress) {
  const reader = stream.pipeThrough(new TextDecoderStream()).getReader();
  let [rest, last] = ["", ""];
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    const events = (rest + part.value).split("\n\n");
    rest = events.pop() ?? "";
    last = events.at(-1)?.slice("data: ".length) ?? last;
    if (/^\d/.test(last)) onProgress(Number(last));
  }
  if (!last.startsWith("{")) throw new Away();
  return JSON.parse(last);
}

/**
 * @template T
 * @param {string} route @param {unknown} body @param {string} accept
 * @param {(reply: Response) => Promise<T>} read @param {AbortSignal} [signal]
 */
async function exchange(route, body, accept, read, signal) {
  const headers = { "content-type": "application/json", accept, ...visitorHeaders() };
  const request = { method: "POST", headers, body: JSON.stringify(body), signal };
  let response;
  try {
    response = await fetch(new URL(route, ROUTES), request);
    if (response.ok) return await read(response);
  } catch {
    signal?.throwIfAborted();
    throw new Away();
  }
  const { error } = await response.json().catch(() => ({}));
  if (!error && GATEWAY_ERRORS.includes(response.status)) throw new Away();
  throw new Error(error ?? `The server answered with error ${response.status}.`);
}

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));
