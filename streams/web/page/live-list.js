// A list that follows a route: new items arrive at the top, and an unchanged row keeps its focus.

import { page } from "./api.js";
import { button, el, failure, fill, paced, state } from "./dom.js";

const PAGE = 40;
const MOST = 1000;

export function liveList({ source, key, row, empty, size = PAGE, changed = () => {} }) {
  const list = el("ol.rows");
  const foot = el("div.foot", {}, el("p.state", {}, "Loading…"));
  let rows = new Map();
  let limit = size;
  let isEmpty = false;
  let before = null;
  let turn = 0;
  let more = () => {};

  async function load() {
    const mine = ++turn;
    const [route, parameters] = source();
    try {
      const { items, older } = await page(route, { limit, before, ...parameters });
      if (mine === turn) show(items, older);
    } catch (error) {
      if (mine !== turn) return;
      fill(foot, failure(error, load));
      if (isEmpty) {
        isEmpty = false;
        changed();
      }
    }
  }

  function show(items, older) {
    const focused = [...rows].find(([, { node }]) => node.contains(document.activeElement))?.[0];
    const buttons = (node) => [...(node?.querySelectorAll("button") ?? [])];
    const pressed = buttons(rows.get(focused)?.node).indexOf(document.activeElement);
    const earlier = rows;
    rows = new Map();
    for (const item of items) {
      const json = JSON.stringify(item);
      const old = earlier.get(key(item));
      const node = old?.json === json ? old.node : el("li", {}, row(item));
      if (!old && earlier.size) node.classList.add("arrived");
      rows.set(key(item), { item, json, node });
    }
    const nodes = [...rows.values()].map(({ node }) => node);
    for (const node of [...list.children]) if (!nodes.includes(node)) node.remove();
    nodes.forEach((node, at) => list.children[at] === node || list.insertBefore(node, list.children[at] ?? null));
    if (focused && !list.contains(document.activeElement)) {
      (buttons(rows.get(focused)?.node)[pressed] ?? buttons(rows.get(focused)?.node ?? nodes[0])[0])?.focus({ preventScroll: true });
    }
    more = () => {
      if (!older) return;
      [limit, before] = limit < MOST ? [Math.min(limit + 2 * PAGE, MOST), before] : [PAGE, older];
      return load();
    };
    isEmpty = !items.length && !before;
    fill(foot, !items.length && empty && state(...empty()), before && button("Back to the newest", restart), older && button("Show older", more));
    changed();
  }

  function restart() {
    [limit, before] = [size, null];
    rows = new Map();
    return load();
  }

  load();
  return {
    node: el("div.list", {}, list, foot),
    refresh: paced(load, 400),
    restart,
    more: () => more(),
    isEmpty: () => isEmpty,
    entries: () => [...rows.values()],
  };
}
