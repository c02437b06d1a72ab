// The day's relations, its events, and the pairs that only share a context.

import { count, day, el, tag } from "../../dom.js";
import { csvLink, entry } from "./panes.js";
import { eventOf } from "./view-state.js";
import { keyOf, pairOf, pairTitle, reasonOf, strengthOf } from "./wording.js";

export const NOT_A_RELATION = "No story names the two together. They only turn up in stories with the same words.";
const note = (text) => el("p.meta.none", {}, text);

export function relationEntry(relation, { pair }, openPair) {
  const key = keyOf(pairOf(relation));
  const isContext = relation.kind === "shared_context";
  const measure = isContext ? tag("Not a relation") : el("span.meta", { title: "Strength" }, strengthOf(relation.strength));
  const about = isContext ? relation.types[0].label : `${reasonOf(relation)} · ${count(relation.stories, "story", "stories")}`;
  const lines = [el("span.titled", {}, el("strong", {}, pairTitle(relation)), measure), el("span.meta", {}, about)];
  return entry(key, lines, () => openPair(pairOf(relation)), key === keyOf(pair ?? []));
}

function relations(view, { relations: all, edges, entities }, { openPair, list }) {
  const cut = all.length < edges ? `The strongest ${all.length} of ${count(edges, "relation")}. Find a name for the others.` : `${count(edges, "relation")}, the strongest first.`;
  return [
    note(edges ? cut : "None on this day."),
    list("Relations", all, (one) => relationEntry(one, view, openPair), 25),
    edges > 0 && el("p.downloads", {}, csvLink(view.day ? "The latest day’s relations as CSV" : "Relations as CSV", "relations", { entity: entities[0] })),
  ];
}

function events(view, { events: all }, { openEvent, list }) {
  const chosen = view.event && eventOf(view.event, all);
  const row = (event) => {
    const lines = [el("strong", {}, event.entities.join(", ")), el("span.meta", {}, `${event.label} · since ${day(event.first_day)}`)];
    return entry(keyOf(event.entities), lines, () => openEvent(event.entities), event === chosen);
  };
  return [note(`${all.length ? "" : "None on this day. "}An event is three or more names that are all linked for one reason.`), list("Events", all, row, 25)];
}

function context(view, network, { openPair, list }) {
  const all = network.shared_context;
  return [
    note(`These pairs are not relations. ${NOT_A_RELATION}`),
    list("Shared context", all, (one) => relationEntry(one, view, openPair), 25) || note("None on this day."),
  ];
}

export const DAY_LISTS = { relations, events, context };
