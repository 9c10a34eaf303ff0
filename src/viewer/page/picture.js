// Keeps the picture up to date: a draft as soon as something changes, and the real one at rest.

import { byId, pause } from "./dom.js";
import { askPicture, Overtaken } from "./server.js";

/**
 * @typedef {import("./server.js").Query} Query
 * @typedef {object} Subject
 * @property {() => Promise<{query: Query, width: number, height: number} | null>} prepare
 *   What to draw now, if there is anything.
 * @property {(query: Query) => Promise<void>} accompany Updates what goes with each new draft.
 * @property {(isFinal: boolean) => void} shown
 * @property {(error: unknown) => void} failed
 */

const DRAFT_MILLISECONDS = 23;
const REST_MILLISECONDS = 120;
const LEAST_SCALE = 1 / 16;

export class Picture {
  #subject;
  #scale = 1 / 4;
  #isStale = false;
  #isRunning = false;
  #refining = new AbortController();

  /** @param {Subject} subject */
  constructor(subject) {
    this.#subject = subject;
  }

  /** A draft that is under way is finished, so that pictures keep coming during a drag. */
  invalidate() {
    this.#isStale = true;
    this.#refining.abort();
    if (!this.#isRunning) {
      this.#run();
    }
  }

  async #run() {
    this.#isRunning = true;
    while (this.#isStale) {
      this.#isStale = false;
      try {
        await this.#draw();
      } catch (error) {
        if (error instanceof Overtaken) {
          this.#isStale = true;
          await pause(1000 * Math.random()); // So that two pages do not go on cancelling each other.
        } else if (!this.#isStale) {
          this.#subject.failed(error);
        }
      }
    }
    this.#isRunning = false;
  }

  async #draw() {
    const wanted = await this.#subject.prepare();
    if (wanted === null) {
      return;
    }
    const { query, width, height } = wanted;
    const draft = [width, height].map((side) => Math.ceil(side * this.#scale)).join(" ");
    const start = performance.now();
    await Promise.all([this.#show({ ...query, draft }), this.#subject.accompany(query)]);
    // Half of the correction at a time, since one picture's time is noisy.
    const correction = (DRAFT_MILLISECONDS / (performance.now() - start)) ** 0.25;
    this.#scale = Math.max(LEAST_SCALE, Math.min(1, this.#scale * Math.min(correction, 1.2)));
    if (!this.#isStale) {
      await this.#refine(query, `${width} ${height}`);
    }
  }

  /**
   * @param {Query} query
   * @param {string} fullSize
   */
  async #refine(query, fullSize) {
    this.#refining = new AbortController();
    const { signal } = this.#refining;
    await Promise.race([pause(REST_MILLISECONDS), new Promise((wake) => (signal.onabort = wake))]);
    await this.#show({ ...query, draft: fullSize }, signal);
    await this.#show(query, signal);
  }

  /**
   * @param {Query} query
   * @param {AbortSignal} [signal]
   */
  async #show(query, signal) {
    const bitmap = await createImageBitmap(await askPicture(query, signal));
    const canvas = byId("picture", HTMLCanvasElement);
    [canvas.width, canvas.height] = [bitmap.width, bitmap.height];
    canvas.getContext("2d")?.drawImage(bitmap, 0, 0);
    bitmap.close();
    this.#subject.shown(!("draft" in query) && !this.#isStale);
  }
}
