// What is chosen: a pair, an event or a name; or the names that a typed one may mean.

import { button, count, day, el, tag } from "../../dom.js";
import { openStory, quotes } from "../../evidence.js";
import { statementLine } from "../../statements.js";
import { watch } from "../watchlist.js";
import { historyChart } from "./charts.js";
import { NOT_A_RELATION, relationEntry } from "./lists.js";
import { csvLink, entries, entry, heading } from "./panes.js";
import { changeTag, pairTitle, reasonOf, strengthOf } from "./wording.js";

const STATEMENTS = 3;
const title = (text) => el("h2", {}, text);
const nameLinks = (names, openEntity) => el("p.names", {}, names.map((name) => button(name, () => openEntity(name), ".link")));
const statementsLink = (name, { day: until }) => csvLink("Statements as CSV", "statements", { name, until, status: "usable" });
// The ids tell `redraw` when the same sentence has come to stand for another story.
const quoted = (evidence) => el("div", { "data-stories": evidence.map((one) => one.story_id) }, quotes(evidence));
const folded = (key, summary, ...children) => el("details", { "data-key": key }, el("summary", {}, summary), children);

export function pairDetails(view, found, change, { openEntity }) {
  const { entities, relations: [relation], shared_context: [context], history, related_stories: related } = found;
  const story = (one) => entry(one.story_id, [el("span", {}, one.headline || one.story_id), el("span.meta", {}, day(one.day))], () => openStory(one.story_id));
  const stated = (one) => el("div.stated", {}, statementLine(one), quoted([one]));
  const statements = relation?.statements ?? [];
  const earlier = statements.slice(STATEMENTS);
  const evidence = relation?.evidence.filter(({ sentence }) => !statements.some((one) => one.sentence === sentence));
  return [
    title(relation || context ? pairTitle(relation ?? context) : entities.join(" – ")),
    relation && el("p.about", {}, [reasonOf(relation), ...relation.types.slice(1).map(({ label }) => label)].join("; ")),
    relation && el("p.meta.figures", {}, el("span", {}, `Strength ${strengthOf(relation.strength)}`), el("span", {}, count(relation.stories, "story", "stories")), el("span", {}, day(found.day))),
    !relation && (context ? el("p.about", {}, tag("Not a relation"), ` ${NOT_A_RELATION} They share: ${context.types[0].label}.`) : el("p.about", {}, "Not related on this day.")),
    change && el("p.changed", {}, changeTag(change.change), " ", change.reason),
    nameLinks(entities, openEntity),
    el("div.actions", {}, button("Watch the pair", () => watch({ pair: entities })), !context && statementsLink(entities, view)),
    history.length > 0 && [heading("Strength by day"), historyChart(found)],
    statements.length > 0 && [heading("Who did what"), statements.slice(0, STATEMENTS).map(stated)],
    earlier.length > 0 && folded("earlier", count(earlier.length, "earlier statement"), earlier.map(stated)),
    relation && !statements.length && [heading("Evidence"), quoted(evidence)],
    statements.length > 0 && evidence.length > 0 && folded("evidence", count(evidence.length, "other sentence"), quoted(evidence)),
    related.length > 0 && folded("related", count(related.length, "related story", "related stories"), entries("Related stories", related.map(story))),
  ];
}

export function eventDetails(view, event, among, { openEntity, openPair, list }) {
  const names = event?.entities ?? view.event;
  return [
    title(event?.label ?? "No such event on this day"),
    el("p.about", {}, event ? `An event of ${count(names.length, "name")}, since ${day(event.first_day)}.` : "These names are not all linked for one reason."),
    nameLinks(names, openEntity),
    among.length > 0 && [heading("Their relations"), list("The event’s relations", among, (one) => relationEntry(one, view, openPair), 15)],
  ];
}

export function nameDetails(view, { entities: [name], relations, edges, day: shown }, others, { openEntity, openPair, list }) {
  return [
    title(name),
    el("p.about", {}, `${edges ? count(edges, "relation") : "No relations"} on ${day(shown)}.`),
    others.length > 0 && el("div.others", {}, el("span.meta", {}, "Or did you mean"), nameLinks(others, openEntity)),
    el("div.actions", {}, button("Watch", () => watch({ entity: name })), statementsLink(name, view)),
    relations.length > 0 && [heading("Relations"), list("The name’s relations", relations, (one) => relationEntry(one, view, openPair), 5)],
  ];
}

export function nameChoice(typed, names, choose) {
  return [
    title(names.length ? `Which “${typed}”?` : `No name fits “${typed}”`),
    el("p.about", {}, names.length ? "Choose the name that you mean." : "Try another spelling, or a part of the name."),
    entries("Names", names.map((name) => entry(name, el("strong", {}, name), () => choose(name)))),
  ];
}
