// The input that could not be used, each record with its cause, its place and its time.

import { on } from "../api.js";
import { el, when } from "../dom.js";
import { liveList } from "../live-list.js";

export function rejectedList(signal) {
  const list = liveList({
    source: () => ["rejected", { desk: null }],
    key: (record) => record.id,
    row: rejection,
    size: 20,
    empty: () => ["Nothing was rejected", "Input that cannot be used is listed here, with its cause."],
  });
  on(["rejected", "refused"], signal, list.refresh);
  return el("aside.card", { ariaLabel: "Rejected" }, el("h2", {}, "Rejected"), list.node);
}

function rejection({ reason, origin, payload, time }) {
  const record = payload && el("details", {}, el("summary", {}, "The record"), el("pre", { tabIndex: 0 }, payload));
  const file = /^(POST|https?:)/.test(origin) ? origin : origin.split(/[\\/]/).at(-1);
  return el("div.rejection", {}, el("strong", {}, file), el("p", {}, reason), el("p.meta", {}, when(time), file !== origin && el("span", {}, origin)), record);
}
