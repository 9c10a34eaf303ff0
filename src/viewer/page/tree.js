// The graph as a tree. A row's children are asked for when it opens, a page at a time.

import { element, part } from "./dom.js";
import { askChildren } from "./server.js";

/**
 * @typedef {import("./server.js").Row} Row
 * @typedef {object} Entry One row on the page.
 * @property {number[]} route
 * @property {number[] | null} body The route whose children are its own, if it has any.
 * @property {() => void} [more] For a row that stands for a page that is not shown.
 */

const PAGE = 200; // As in documents.cpp.

export class Tree {
  #query;
  #onSelect;
  /** @type {Map<string, number>} The first child that is shown, by the route of each open body. */
  #open = new Map([["", 0]]);
  /** @type {WeakMap<Element, Entry>} */
  #entries = new WeakMap();
  #selected = "";
  #latest = 0;
  /** What the rows on the page were made as. */
  #shown = "";

  /**
   * @param {() => import("./server.js").Query} query
   * @param {(route: number[]) => void} onSelect
   */
  constructor(query, onSelect) {
    this.#query = query;
    this.#onSelect = onSelect;
    part("tree").onclick = (event) => this.#click(event);
    part("tree").onkeydown = (event) => this.#press(event);
  }

  /**
   * Opens the way to a node, and marks it.
   * @param {number[]} route
   */
  async reveal(route) {
    route.forEach((index, depth) =>
      this.#open.set(route.slice(0, depth).join(" "), index - (index % PAGE)),
    );
    this.#selected = route.join(" ");
    await this.refresh();
    part("tree")
      .querySelector("[aria-selected=true] > .row")
      ?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  async refresh() {
    const own = ++this.#latest;
    const items = await this.#itemsUnder([]).catch(() => null);
    if (items === null || own !== this.#latest) {
      return;
    }
    // Rows that have not changed stay, or playing would take clicks and scrolling away.
    const made = items.map((item) => item.outerHTML).join("");
    if (made === this.#shown) {
      return;
    }
    this.#shown = made;
    const focused = document.activeElement && this.#entries.get(document.activeElement);
    part("tree").replaceChildren(...items);
    const all = this.#items();
    const wanted = focused?.route.join(" ") ?? this.#selected;
    const current =
      all.find((item) => this.#entries.get(item)?.route.join(" ") === wanted) ?? all[0];
    current?.setAttribute("tabindex", "0");
    if (focused) {
      current?.focus({ preventScroll: true });
    }
  }

  #items() {
    return [...part("tree").querySelectorAll("li")];
  }

  /**
   * @param {number[]} body
   * @returns {Promise<HTMLLIElement[]>}
   */
  async #itemsUnder(body) {
    const from = this.#open.get(body.join(" ")) ?? 0;
    const { rows, total } = await askChildren(this.#query(), body, from);
    if (from > 0 && from >= total) {
      this.#open.set(body.join(" "), 0); // The scene has shrunk, and no longer has that page.
      return this.#itemsUnder(body);
    }
    const items = await Promise.all(rows.map((row, i) => this.#itemOf(row, [...body, from + i])));
    if (from > 0) {
      items.unshift(this.#pageItem(body, from - PAGE, `${from.toLocaleString("en")} before`));
    }
    if (from + PAGE < total) {
      items.push(
        this.#pageItem(body, from + PAGE, `${(total - from - PAGE).toLocaleString("en")} more`),
      );
    }
    return items;
  }

  /** @type {(body: number[], from: number, text: string) => HTMLLIElement} */
  #pageItem = (body, from, text) => {
    const item = element(
      "li",
      { role: "treeitem", tabIndex: -1 },
      element("div", { className: "row more" }, `… ${text}`),
    );
    this.#entries.set(item, {
      route: [...body, from],
      body: null,
      more: () => this.#open.set(body.join(" "), from),
    });
    return item;
  };

  /**
   * @param {Row} row
   * @param {number[]} route
   */
  async #itemOf(row, route) {
    const line = element(
      "div",
      { className: "row", title: `${row.place}, ${row.primitives}` },
      element("span", { className: "twist" }),
      element("span", { className: "kind" }, row.kind),
      element("span", {}, row.name),
    );
    if (row.isShared) {
      line.append(element("span", { className: "shared" }, "shared"));
    }
    const item = element(
      "li",
      { role: "treeitem", tabIndex: -1, ariaLabel: `${row.kind} ${row.name}`.trim() },
      line,
    );
    item.ariaSelected = `${route.join(" ") === this.#selected}`;
    const body = row.isShared ? [...route, 0] : route;
    this.#entries.set(item, { route, body: row.children > 0 ? body : null });
    if (row.children > 0) {
      item.ariaExpanded = `${this.#open.has(body.join(" "))}`;
    }
    if (item.ariaExpanded === "true") {
      item.append(element("ul", { role: "group" }, ...(await this.#itemsUnder(body))));
    }
    return item;
  }

  /**
   * @param {Entry} entry
   * @param {boolean} [isOpen] By default, the opposite of what it is.
   */
  #setOpen({ body }, isOpen = !this.#open.has(body?.join(" ") ?? "")) {
    if (body !== null) {
      if (isOpen) {
        this.#open.set(body.join(" "), 0);
      } else {
        this.#open.delete(body.join(" "));
      }
      this.refresh();
    }
  }

  /** @param {Entry} entry */
  #choose(entry) {
    if (entry.more) {
      entry.more();
      this.refresh();
    } else {
      this.#onSelect(entry.route);
    }
  }

  /** @param {MouseEvent} event */
  #click({ target }) {
    const item = target instanceof Element ? target.closest("li") : null;
    const entry = item && this.#entries.get(item);
    if (entry?.body && target instanceof Element && target.matches(".twist")) {
      this.#setOpen(entry);
    } else if (entry) {
      this.#choose(entry);
    }
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const all = this.#items();
    const item = all.find((candidate) => candidate === event.target);
    const entry = item && this.#entries.get(item);
    if (!item || !entry) {
      return;
    }
    /** @param {HTMLElement | null | undefined} other */
    const go = (other) => other?.focus();
    const next = () => go(all[all.indexOf(item) + 1]);
    /** @type {Record<string, () => void>} */
    const actions = {
      ArrowDown: next,
      ArrowUp: () => go(all[all.indexOf(item) - 1]),
      ArrowRight: () => (item.ariaExpanded === "true" ? next() : this.#setOpen(entry, true)),
      ArrowLeft: () =>
        item.ariaExpanded === "true"
          ? this.#setOpen(entry, false)
          : go(item.parentElement?.closest("li")),
      Home: () => go(all[0]),
      End: () => go(all.at(-1)),
      Enter: () => this.#choose(entry),
      " ": () => this.#choose(entry),
    };
    if (event.key in actions) {
      event.preventDefault();
      actions[event.key]();
    }
  }
}
