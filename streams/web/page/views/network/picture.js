// The graph with its legend: which of the day's relations are drawn, and in what colours.

import { choice, count, el, fill, state } from "../../dom.js";
import { byChange, bySubject } from "./colours.js";
import { graph } from "./graph.js";
import { SIZES } from "./view-state.js";
import { asRelation, keyOf, pairOf } from "./wording.js";

const phone = matchMedia("(max-width: 900px)");
const key = (relation) => keyOf(pairOf(relation));

export function picture({ go, openPair, openEntity, signal }) {
  const drawing = graph({ openPair, openEntity, isPageScrolled: () => phone.matches, signal });
  const size = choice("Size", SIZES.map((names) => [names, `${names} names`]), () => go({ size: size.value }));
  const [overlay, legend, extent] = [el("div.overlay", {}, el("p.state", {}, "Loading…")), el("p.legend"), el("span.meta")];
  const paint = bySubject();
  let subject = null;

  // `lit` are the names of what is chosen, and `own` its edges, which may not be among the strongest.
  function show(view, network, changed, { lit, own }) {
    size.value = view.size ?? (phone.matches ? 15 : 45);
    const standing = new Map(network.relations.map((relation) => [key(relation), relation]));
    const changes = new Map(changed?.map((one) => [key(one), one.change]));
    const listed = view.list === "context" ? network.shared_context : changed?.filter(({ change }) => change === (view.change ?? change)).map((one) => standing.get(key(one)) ?? asRelation(one));
    const first = within(listed ?? [], view.change || view.list === "context" ? size.value : size.value / 2);
    const usual = view.list === "context" ? first : within([...first, ...network.relations], size.value);
    const among = network.relations.filter((relation) => pairOf(relation).every((name) => lit.includes(name)));
    const relations = distinct([...usual, ...among, ...own]);
    const colours = changed ? byChange(relations, (relation) => changes.get(key(relation))) : paint(relations);
    fill(legend, colours.legend.map(([text, colour]) => el("span", {}, el(`i.${colour}`), text)));
    const drawn = relations.filter((relation) => relation.kind !== "shared_context" && changes.get(key(relation)) !== "ended").length;
    fill(extent, view.list !== "context" && `${drawn} of ${count(network.edges, "relation")}`);
    // After the legend, whose height the canvas gives way to.
    drawing.draw(relations, colours.classes, lit);
    const next = JSON.stringify([network.entities, view.pair, view.event, view.size, view.list]);
    if (subject !== next) drawing.fit();
    subject = next;
    fill(overlay, !relations.length && !lit.length && state(...nothing(view, network)));
  }

  function fail(message) {
    drawing.draw([], [], []);
    for (const node of [legend, extent]) fill(node);
    fill(overlay, message);
  }

  const foot = el("div.graph-foot", {}, legend, el("div.actions", {}, extent, size, drawing.controls));
  return { node: el("section.picture", { ariaLabel: "Graph" }, el("div.canvas", {}, drawing.nodes, overlay), foot), show, fail };
}

function nothing(view, { entities: [name] }) {
  if (view.list === "context") return ["No shared context to draw"];
  if (name) return ["No relations", `${name} has none on this day.`];
  return [view.day ? "No relations on this day" : "No relations yet", "A pair appears once several stories have named the two together."];
}

const distinct = (relations) => d3.groups(relations, key).map(([, [first]]) => first);

// The first relations that fit among so many names.
function within(relations, size) {
  const names = new Set();
  return relations.filter((relation) => {
    const fits = names.size + pairOf(relation).filter((name) => !names.has(name)).length <= size;
    if (fits) pairOf(relation).forEach((name) => names.add(name));
    return fits;
  });
}
