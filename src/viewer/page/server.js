// The questions that the program answers. documents.cpp writes these shapes.

/**
 * @typedef {import("./camera.js").Lookout} Lookout
 * @typedef {Record<string, string>} Query
 * @typedef {number | string | unknown[]} Value
 * @typedef {{name: string, value: Value, range: [number, number] | null}} Parameter
 * @typedef {object} Facts
 * @property {number} width
 * @property {number} height
 * @property {Lookout} lookout
 * @property {[string, string]} cameraMarks They change with its text, and with where it stands.
 * @property {string} integrator
 * @property {number} exposure
 * @property {number} samples
 * @property {string[]} cameras
 * @property {Parameter[]} parameters
 * @property {boolean} moves
 * @property {number} time
 * @property {number} duration Zero if the scene does not tell.
 * @property {number} fps
 * @property {string} primitives
 * @typedef {{isError: boolean, text: string}} Message
 * @typedef {{version: number, name: string, messages: Message[], facts: Facts | null}} SceneState
 * @typedef {object} Row
 * @property {string} kind
 * @property {string} name
 * @property {string} place
 * @property {string} primitives
 * @property {number} children
 * @property {boolean} isShared Its children are those of its one child, a definition.
 * @typedef {object} Placing
 * @property {string} path
 * @property {number[]} route
 * @property {number} version
 * @property {number[]} trail It finds the node after an edit, and is empty unless asked for.
 * @property {number[]} local
 * @property {number[]} world
 * @property {import("./camera.js").Vector} center
 * @property {number} radius
 * @property {{kind: string, ends: number[]}[]} strokes
 * @typedef {Row & Placing} NodeFacts
 */

/** The program would not answer, and its message says why. */
export class Refusal extends Error {}

/**
 * @param {string} topic
 * @param {Query} query
 * @param {AbortSignal} [signal]
 */
async function ask(topic, query, signal) {
  const words = Object.entries(query).map((pair) => pair.map(encodeURIComponent).join("="));
  const response = await fetch(`${topic}?${words.join("&")}`, { signal });
  if (!response.ok) {
    throw new Refusal(await response.text());
  }
  return response;
}

/** @type {() => Promise<number>} */
export const askVersion = async () => (await ask("version", {})).json();

/** @type {(query: Query) => Promise<SceneState>} */
export const askScene = async (query) => (await ask("scene", query)).json();

/** @type {(query: Query, signal?: AbortSignal) => Promise<Blob>} */
export const askPicture = async (query, signal) => (await ask("picture", query, signal)).blob();

/** @type {(query: Query, route: number[], from: number) => Promise<{rows: Row[], total: number}>} */
export const askChildren = async (query, route, from) =>
  (await ask("children", { ...query, route: route.join(" "), from: `${from}` })).json();

/** @type {(query: Query, route: number[]) => Promise<NodeFacts>} */
export const askNode = async (query, route) =>
  (await ask("node", { ...query, route: route.join(" ") })).json();

/** @type {(query: Query, x: number, y: number) => Promise<{route: number[], depth: number, explanation: string}>} */
export const askPick = async (query, x, y) =>
  (await ask("pick", { ...query, x: `${x}`, y: `${y}` })).json();

/** @type {(query: Query) => Promise<string>} */
export const askCommand = async (query) => (await ask("command", query)).text();
