// Keeps the answer to a changing question up to date. ../explain/stages.py has the server's side.

import { Away, ask, messageOf } from "./server.js";

const RETRY_AFTER = 700; // milliseconds
const SLOW_AFTER = 120; // a pause in typing, before slow work is asked for
const HURRIED = 150; // keys that come this close leave no time even for quick work

/**
 * @typedef {{lane: string, stage: string, title: string, is_quick?: boolean}} Stage
 * @typedef {object} Staged
 * @property {Stage[]} next what is missing: one stage for each lane
 * @property {Record<string, string>} [failed] models that are not asked this question again, and why
 */

/** Ends early if the signal is aborted. @param {number} milliseconds @param {AbortSignal} signal */
function pause(milliseconds, signal) {
  return new Promise((resolve) => {
    setTimeout(resolve, signal.aborted ? 0 : milliseconds);
    signal.addEventListener("abort", resolve);
  });
}

/**
 * One first answer is on its way at a time, and the newest question follows it. What that answer
 * lacks is asked for next, each lane by itself, and given up as soon as the question changes.
 * @template {object} Question
 * @template {Staged} Answer
 */
export class Follower {
  /** The last answer, and its question. @type {{question: Question, answer: Answer} | null} */
  latest = null;
  /** What is being computed, by lane. Only work that takes a while has a share. @type {Map<string, Stage & {share: number | null}>} */
  running = new Map();
  isAway = false;
  refusal = "";
  #isAsking = false;
  #isHurried = false;
  #changedAt = -HURRIED;
  #wanted = ""; // the newest question, as JSON
  #answered = "";
  /** @type {Record<string, string>} */
  #failed = {};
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
    return !this.isCurrent || (!this.refusal && Boolean(this.latest?.answer.next.length));
  }

  /** Call this whenever the question may have changed. */
  update() {
    const wanted = JSON.stringify(this.question());
    if (wanted === this.#wanted) return;
    this.#isHurried = performance.now() - this.#changedAt < HURRIED;
    this.#changedAt = performance.now();
    this.#outdated.abort();
    [this.#wanted, this.#failed, this.running] = [wanted, {}, new Map()];
    this.#outdated = new AbortController();
    if (!this.#isAsking) this.#askFirst();
  }

  async #askFirst() {
    this.#isAsking = true;
    while (!this.isCurrent && !this.unmounted.aborted) await this.#ask({}, this.unmounted);
    this.#isAsking = false;
    this.#askTheRest(SLOW_AFTER);
  }

  /** @param {number} wait */
  #askTheRest(wait) {
    const [{ running }, { signal }] = [this, this.#outdated];
    if (!this.isBusy || signal.aborted) return;
    for (const next of this.latest?.answer.next ?? []) {
      if (running.has(next.lane)) continue;
      /** @type {Stage & {share: number | null}} */
      const state = { ...next, share: null };
      running.set(next.lane, state);
      (async () => {
        if (!next.is_quick || this.#isHurried) await pause(wait, signal);
        await this.#ask({ lane: next.lane, stage: next.stage }, signal, (share) => {
          state.share = share;
          this.onNews();
        });
        running.delete(next.lane);
        if (signal.aborted) return;
        this.#askTheRest(next.is_quick && !this.#isHurried ? wait : 0);
        this.onNews();
      })();
    }
  }

  /** @param {object} part @param {AbortSignal} signal @param {(share: number) => void} [onProgress] */
  async #ask(part, signal, onProgress) {
    const [question, wanted, failed] = [this.question(), this.#wanted, this.#failed];
    try {
      const answer = await ask(this.route, { ...question, ...part, failed }, signal, onProgress);
      Object.assign(failed, answer.failed);
      this.latest = { question, answer };
      [this.#answered, this.refusal, this.isAway] = [wanted, "", false];
    } catch (error) {
      if (error instanceof DOMException) return; // given up
      this.isAway = error instanceof Away;
      if (!this.isAway) [this.#answered, this.refusal] = [wanted, messageOf(error)];
    }
    if (!this.unmounted.aborted) this.onNews();
    if (this.isAway) await pause(RETRY_AFTER, this.#outdated.signal);
  }
}
