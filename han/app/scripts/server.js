// Asking the page's routes. A request holds the whole question, so it can be sent again at any time.

import { visitorHeaders } from "./visitor.js";

export const ROUTES = new URL("../../../", import.meta.url); // this file is ROUTES/scripts/app/scripts/
const RETRY_AFTER = 700; // milliseconds
const SLOW_AFTER = 120; // a pause in typing, before slow work is asked for
const GATEWAY_ERRORS = [502, 503, 504];

export class Away extends Error {
  message = "The server can't be reached. Try again in a moment.";
}

/**
 * Throws `Away` where the server does not answer, and its own words where it refuses.
 * @param {string} route @param {unknown} body @param {AbortSignal} [signal]
 * @returns {Promise<{headers: Headers, content: Blob}>}
 */
export async function post(route, body, signal) {
  const { response, content } = await exchange(route, body, (reply) => reply.blob(), signal);
  return { headers: response.headers, content };
}

/** @param {string} route @param {unknown} body @param {AbortSignal} [signal] @returns {Promise<any>} */
export async function ask(route, body, signal) {
  return (await exchange(route, body, (reply) => reply.json(), signal)).content;
}

/**
 * @template T
 * @param {string} route @param {unknown} body @param {(reply: Response) => Promise<T>} read
 * @param {AbortSignal} [signal]
 */
async function exchange(route, body, read, signal) {
  const headers = { "content-type": "application/json", ...visitorHeaders() };
  const request = { method: "POST", headers, body: JSON.stringify(body), signal };
  let response;
  try {
    response = await fetch(new URL(route, ROUTES), request);
    if (response.ok) return { response, content: await read(response) };
  } catch {
    signal?.throwIfAborted();
    throw new Away();
  }
  if (GATEWAY_ERRORS.includes(response.status)) throw new Away();
  const refusal = await response.json().catch(() => ({}));
  throw new Error(refusal.error ?? `The server answered with error ${response.status}.`);
}

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/** Ends early if the signal is aborted. @param {number} milliseconds @param {AbortSignal} signal */
function pause(milliseconds, signal) {
  return new Promise((resolve) => {
    setTimeout(resolve, signal.aborted ? 0 : milliseconds);
    signal.addEventListener("abort", resolve);
  });
}

/**
 * Keeps the answer to a changing question up to date. One request is on its way at a time, and the
 * newest question follows it. An answer whose `next_stage` is a number lacks some slow work, which
 * is asked for next, and given up as soon as the question changes.
 * @template {object} Question
 * @template {{next_stage: number | null}} Answer
 */
export class Follower {
  /** The last answer, and its question. @type {{question: Question, answer: Answer} | null} */
  latest = null;
  isAway = false;
  refusal = "";
  #running = false;
  #wanted = ""; // the newest question, as JSON
  #answered = "";
  #stage = 0; // of the last request
  #outdated = new AbortController();

  /**
   * @param {string} route
   * @param {() => Question} question
   * @param {() => void} onNews
   * @param {AbortSignal} unmounted
   */
  constructor(route, question, onNews, unmounted) {
    this.route = route;
    this.question = question;
    this.onNews = onNews;
    this.unmounted = unmounted;
    unmounted.addEventListener("abort", () => this.#outdated.abort());
  }

  /** Whether `latest` or `refusal` is of the newest question. */
  get isCurrent() {
    return this.#answered === this.#wanted;
  }

  get isBusy() {
    return !this.isCurrent || (!this.refusal && Boolean(this.latest?.answer.next_stage));
  }

  /** Call this whenever the question may have changed. */
  update() {
    const wanted = JSON.stringify(this.question());
    if (wanted === this.#wanted) return;
    this.#wanted = wanted;
    this.#outdated.abort();
    if (!this.#running) this.#run();
  }

  async #run() {
    this.#running = true;
    while (this.isBusy && !this.unmounted.aborted) await this.#askOnce();
    this.#running = false;
  }

  async #askOnce() {
    const [question, wanted] = [this.question(), this.#wanted];
    const stage = this.isCurrent ? (this.latest?.answer.next_stage ?? 0) : 0;
    this.#outdated = new AbortController();
    const { signal } = this.#outdated;
    try {
      if (stage && !this.#stage) await pause(SLOW_AFTER, signal);
      this.#stage = stage;
      const answer = await ask(this.route, { ...question, stage }, stage ? signal : this.unmounted);
      this.latest = { question, answer };
      [this.#answered, this.refusal, this.isAway] = [wanted, "", false];
    } catch (error) {
      if (error instanceof DOMException) return; // given up
      this.isAway = error instanceof Away;
      if (!this.isAway) [this.#answered, this.refusal] = [wanted, messageOf(error)];
    }
    if (!this.unmounted.aborted) this.onNews();
    if (this.isAway) await pause(RETRY_AFTER, signal);
  }
}
