// What changed between two times: relations, new names, and threads that grew.

import { link } from "../../address.js";
import { button, choice, count, el, fill } from "../../dom.js";
import { csvLink, entry, heading } from "./panes.js";
import { CHANGES } from "./view-state.js";
import { asRelation, changeTag, keyOf, pairOf, pairTitle, reasonOf } from "./wording.js";

const LENGTHS = [["", "In 24 hours"], ["3d", "In 3 days"], ["7d", "In 7 days"], ["30d", "In 30 days"]];
const moments = new Intl.DateTimeFormat([], { day: "numeric", month: "short", hour: "2-digit", minute: "2-digit", hourCycle: "h23", timeZone: "UTC" });
const toMinute = (time) => (time ? new Date(time).toISOString().slice(0, 16) : "");

export const spanOf = ({ since, until, day }) => ({ since, until: until ?? day });
export const touching = (found, name) => found.relations.filter((one) => !name || pairOf(one).includes(name));

// Times are in UTC, as the network's days are.
export function spanPicker(go) {
  const [from, to] = ["From", "To"].map((ariaLabel) => el("input", { type: "datetime-local", ariaLabel, required: true }));
  const told = el("span.meta");
  const onsubmit = (event) => {
    event.preventDefault();
    go({ since: `${from.value}Z`, until: `${to.value}:59Z`, day: to.value.slice(0, 10) });
  };
  const form = el("form.times", { hidden: true, onsubmit }, el("label", {}, "From", from), el("label", {}, "To", to), el("button", {}, "Compare"));
  const length = choice("Span", [...LENGTHS, ["times", "From … to …"]], () => {
    form.hidden = length.value !== "times";
    if (form.hidden) go({ since: length.value, until: null });
  });
  let asked = null;

  function show(view, found) {
    fill(told, found?.since && `${moments.format(new Date(found.since))} to ${moments.format(new Date(found.until))} UTC`);
    if (asked === JSON.stringify(spanOf(view)) && from.value) return; // the reader may be typing
    asked = JSON.stringify(spanOf(view));
    length.value = !view.until && LENGTHS.some(([value]) => value === (view.since ?? "")) ? (view.since ?? "") : "times";
    form.hidden = length.value !== "times";
    if (found) [from.value, to.value] = [found.since, found.until].map(toMinute);
  }

  return { node: el("div.span", {}, length, told, form), show };
}

export function whatChanged(view, found, name, { go, openPair, openEntity, list }) {
  const all = touching(found, name);
  const listed = all.filter(({ change }) => change === (view.change ?? change));
  const total = (change) => (name ? all.filter((one) => one.change === change).length : (found.totals[change] ?? 0));
  const filter = ([change, [text]]) => {
    const made = button([el("strong", {}, total(change).toLocaleString()), " ", text], () => go({ change: view.change === change ? null : change }), `.change-${change}`);
    made.dataset.key = change;
    return Object.assign(made, { ariaPressed: view.change === change });
  };
  const relation = (one) => {
    const [key, shaped] = [keyOf(pairOf(one)), asRelation(one)];
    const lines = [el("span.titled", {}, el("strong", {}, pairTitle(shaped)), changeTag(one.change)), el("span", {}, reasonOf(shaped)), el("span.meta", {}, one.reason)];
    return entry(key, lines, () => openPair(pairOf(one)), key === keyOf(view.pair ?? []));
  };
  const newName = ({ name: text, stories, headline }) =>
    entry(text, [el("span.titled", {}, el("strong", {}, text), el("span.meta", {}, count(stories, "story", "stories"))), el("span.meta", {}, headline)], () => openEntity(text));
  const thread = ({ thread_id, title, stories, added }) =>
    el("a.entry", { href: link("threads", { thread: thread_id }) }, el("strong", {}, title), el("span.meta", {}, added < stories ? `${added} more, ${count(stories, "story", "stories")} in all` : count(stories, "new story", "new stories")));
  const none = view.change ? `No relation ${{ new: "began", rising: "rose", fading: "faded", ended: "ended" }[view.change]}` : "No relation began, rose, faded or ended";
  const jump = (items, label, ...units) => items.length > 0 && button(`${count(items.length, ...units)} ↓`, (event) => event.target.closest(".lists").querySelector(`[aria-label="${label}"] .entry`).focus(), ".link");
  return [
    el("div.totals", { role: "group", ariaLabel: "Only one kind of change" }, Object.entries(CHANGES).map(filter)),
    !name && el("p.below", {}, jump(found.threads, "Threads that grew", "thread grew", "threads grew"), jump(found.names, "New names", "new name")),
    list("Changed relations", listed, relation, view.change || name ? 40 : 6) || el("p.meta.none", {}, `${none}${name ? ` for ${name}` : ""} in this time.`),
    !name && found.threads.length > 0 && [heading("Threads that grew"), list("Threads that grew", found.threads, thread, 4)],
    !name && found.names.length > 0 && [heading("New names"), list("New names", found.names, newName, 4)],
    found.since && el("p.downloads", {}, csvLink("All changes as CSV", "changes", { since: found.since, until: found.until, top: 2000 })),
  ];
}
