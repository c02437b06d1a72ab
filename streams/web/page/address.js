// The address holds the whole view: `#view?its=own&state=…&desk=D`.
//
//   remember({ thread: id })             a step that Back undoes; null or "" takes a parameter out
//   remember({ q: text }, "in place")    no new step, for typing and sliding
//   onRestore(signal, (query) => …)      Back, Forward or a link within this view and desk
//   link("network", { entity: [a, b] })  the href of a view, on this desk
//
// A view that does not call onRestore is built again from the address instead.

import { queryOf, session } from "./api.js";

let restore = null;

export function here() {
  const [, view, query] = location.hash.match(/^#?([^?]*)\??(.*)$/s);
  return { view, query: new URLSearchParams(query) };
}

export const link = (view, parameters = {}) => `#${view}?${queryOf({ ...parameters, desk: session.desk })}`;

export function remember(changes, inPlace = false, view = here().view) {
  const { query } = here();
  const kept = Object.fromEntries([...query.keys()].filter((name) => name !== "desk").map((name) => [name, query.getAll(name)]));
  const next = link(view, { ...kept, ...changes });
  if (next !== location.hash) history[inPlace ? "replaceState" : "pushState"](null, "", next);
}

export function onRestore(signal, listener) {
  restore = { signal, listener };
}

// Tells whether the open view took the address itself.
export function restored() {
  if (!restore || restore.signal.aborted) return false;
  restore.listener(here().query);
  return true;
}
