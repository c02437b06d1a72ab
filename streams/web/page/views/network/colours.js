// The colours of the edges, and their legend. What a colour is called is true of every edge that has it.

import { actionName } from "../../statements.js";
import { CHANGES } from "./view-state.js";

const COLOURS = 8;
const CONTEXT = ["Shared context: not a relation", "context"];
const isContext = ({ kind }) => kind === "shared_context";

// Each gives every relation's [legend text, class], in the legend's order.
export function byChange(relations, changeOf) {
  const entries = new Map(Object.entries(CHANGES).map(([change, [text]]) => [change, [text, `change-${change}`]]));
  const rest = ["Other relations", "type-other"];
  return painted(relations, (relation) => entries.get(changeOf(relation)) ?? rest, [...entries.values(), rest]);
}

export function bySubject() {
  let slots = new Map(); // a subject keeps its colour from one day to the next
  return (relations) => {
    const subjects = commonest(relations.filter((relation) => !isContext(relation)));
    slots = new Map([...slots].filter(([subject]) => subjects.has(subject)));
    const free = d3.range(COLOURS).filter((slot) => ![...slots.values()].includes(slot));
    for (const subject of subjects.keys()) if (!slots.has(subject)) slots.set(subject, free.shift());
    const entries = [...subjects.keys()].map((subject) => [subject, `type-${slots.get(subject)}`]);
    const rest = [subjects.size ? "Other subjects" : "Relations", "type-other"];
    return painted(relations, (relation) => entries.find(([subject]) => subjects.get(subject).includes(relation)) ?? rest, [...entries, rest]);
  };
}

function painted(relations, entryOf, order) {
  const entries = relations.map((relation) => (isContext(relation) ? CONTEXT : entryOf(relation)));
  return { classes: entries.map(([, name]) => name), legend: [...order, CONTEXT].filter((entry) => entries.includes(entry)) };
}

// A relation's subjects are its statement's action, or else the terms of its own label.
function subjectsOf({ main, types: [{ label }] }) {
  if (main) return [actionName(main) || `“${main.phrase}”`];
  return label === "named together" ? [] : [...new Set(label.split(", "))].map((term) => `“${term}”`);
}

// The subject of most relations takes them, and so on. Words that only one has would need a colour each.
function commonest(relations) {
  const taken = new Map();
  let left = relations;
  while (taken.size < COLOURS) {
    const uses = left.flatMap((relation) => subjectsOf(relation).map((subject) => ({ subject, relation })));
    const worthy = d3.groups(uses, (use) => use.subject).filter(([subject, all]) => all.length > 1 || !subject.startsWith("“"));
    const [subject, all] = d3.greatest(worthy, ([, each]) => each.length) ?? [];
    if (!subject) break;
    taken.set(subject, all.map((use) => use.relation));
    left = left.filter((relation) => !taken.get(subject).includes(relation));
  }
  return taken;
}
