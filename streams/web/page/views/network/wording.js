// How a relation is named, wherever it is shown.

import { tag } from "../../dom.js";
import { actionName, isMutual, isVoid, stageName } from "../../statements.js";
import { CHANGES } from "./view-state.js";

export const pairOf = ({ source, target }) => [source, target];
export const keyOf = (names) => names.toSorted().join("\t");
export const changeTag = (change) => CHANGES[change] && tag(...CHANGES[change]);
export const strengthOf = (strength) => Math.round(strength).toLocaleString();

// An entry of What changed, in the shape of a relation.
export const asRelation = ({ source, target, before, after, label, statement }) => ({ source, target, strength: after || before, types: [{ label }], main: statement });

// The ends that something was done to, by the statement behind the label. A denial points nowhere.
export function endsOf(relation) {
  const { main } = relation;
  return main && !isVoid(main) ? ["source", "target"].filter((end) => isMutual(main) || relation[end] === main.target) : [];
}

// Bare beside an arrow, "received an offer from" would read the wrong way round.
export const reasonOf = ({ main, types }) => (main ? [stageName(main), actionName(main), `“${main.phrase}”`].filter(Boolean).join(" · ") : types[0].label);

export function pairTitle(relation) {
  const { source, target } = relation;
  if (relation.kind === "shared_context") return `${source} ⋯ ${target}`;
  return { source: `${target} → ${source}`, target: `${source} → ${target}`, "source,target": `${source} ↔ ${target}` }[endsOf(relation)] ?? `${source} – ${target}`;
}
