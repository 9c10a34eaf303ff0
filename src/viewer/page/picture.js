// Keeps the picture up to date: a draft as soon as something changes, and the real one at rest.

import { byId, pause } from "./dom.js";
import { askPicture } from "./server.js";

/**
 * @typedef {import("./server.js").Query} Query
 * @typedef {{query: Query, width: number, height: number, passes: number[]}} Wanted
 *   Its passes are the sample counts of the full-size pictures before the real one.
 * @typedef {object} Subject
 * @property {() => Promise<Wanted | null>} prepare What to draw now, if there is anything.
 * @property {(query: Query) => Promise<() => void>} accompany
 *   Fetches what goes with a new draft, and returns a function that shows it.
 * @property {(samples: number | null) => void} shown The count is null for the real picture.
 * @property {(error: unknown) => void} failed
 */

const DRAFT_MILLISECONDS = 23;
const REST_MILLISECONDS = 120;
const LEAST_SCALE = 1 / 16;
/** The program gives up a picture only for a newer one of the same page. */
const PAGE = crypto.randomUUID();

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
        if (!this.#isStale) {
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
    const { width, height, passes } = wanted;
    const query = { ...wanted.query, page: PAGE };
    const draft = [width, height].map((side) => Math.ceil(side * this.#scale)).join(" ");
    const start = performance.now();
    const [bitmap, showCompany] = await Promise.all([
      askPicture({ ...query, draft }).then(createImageBitmap),
      this.#subject.accompany(wanted.query),
    ]);
    showCompany();
    this.#show(bitmap, 1);
    // Half of the correction at a time, since one picture's time is noisy.
    const correction = (DRAFT_MILLISECONDS / (performance.now() - start)) ** 0.25;
    this.#scale = Math.max(LEAST_SCALE, Math.min(1, this.#scale * Math.min(correction, 1.2)));
    if (!this.#isStale) {
      await this.#refine(query, `${width} ${height}`, passes);
    }
  }

  /**
   * @param {Query} query
   * @param {string} fullSize
   * @param {number[]} passes
   */
  async #refine(query, fullSize, passes) {
    this.#refining = new AbortController();
    const { signal } = this.#refining;
    await Promise.race([pause(REST_MILLISECONDS), new Promise((wake) => (signal.onabort = wake))]);
    for (const samples of [...passes, null]) {
      const pass = samples === null ? query : { ...query, draft: fullSize, samples: `${samples}` };
      const bitmap = await createImageBitmap(await askPicture(pass, signal));
      this.#show(bitmap, this.#isStale ? (samples ?? 1) : samples);
    }
  }

  /**
   * @param {ImageBitmap} bitmap
   * @param {number | null} samples
   */
  #show(bitmap, samples) {
    const canvas = byId("picture", HTMLCanvasElement);
    [canvas.width, canvas.height] = [bitmap.width, bitmap.height];
    canvas.getContext("2d")?.drawImage(bitmap, 0, 0);
    bitmap.close();
    this.#subject.shown(samples);
  }
}
