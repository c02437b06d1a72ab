// Relations as a graph. It is for the eye and the pointer; the lists beside it serve the keyboard.

import { button, el, fill } from "../../dom.js";
import { layOut, LINE } from "./layout.js";
import { pointedAt } from "./pointing.js";
import { endsOf, keyOf, pairOf, pairTitle, reasonOf } from "./wording.js";

export function graph({ openPair, openEntity, isPageScrolled, signal }) {
  const svg = d3.create("svg").attr("class", "graph").attr("role", "img").attr("aria-label", "A picture of the relations in the list");
  const [edgeLayer, nodeLayer] = [svg.append("g"), svg.append("g")];
  const tip = el("p.tip", { hidden: true });
  let [nodes, edges, chosen, laidOut] = [new Map(), [], [], ""];
  let [view, whole] = [d3.zoomIdentity, d3.zoomIdentity];
  const at = (node) => view.apply([node.x, node.y]);

  // Where the page scrolls, the wheel and the finger are the page's, until the reader zooms in.
  const isZooming = (event) => !event.button && (!isPageScrolled() || event.ctrlKey || event.type === "mousedown" || (event.type === "touchstart" && view.k > 1));
  const zoom = d3.zoom().scaleExtent([1, 8]).clickDistance(4).filter(isZooming).on("zoom", ({ transform }) => {
    view = transform;
    tip.hidden = true;
    place();
  });
  svg.call(zoom).on("dblclick.zoom", null).on("dblclick", (event) => pointed(event) || fit());
  const drag = d3.drag().touchable(false).clickDistance(4).subject((_, node) => ({ x: at(node)[0], y: at(node)[1] })).on("drag", (event, node) => {
    [node.x, node.y] = view.invert([event.x, event.y]);
    place();
  });
  const resizing = new ResizeObserver(arrange);
  resizing.observe(svg.node());
  signal.addEventListener("abort", () => resizing.disconnect());

  const pointed = (event) => pointedAt(d3.pointer(event, svg.node()), [...nodes.values()], edges, at, event.pointerType === "touch" ? 16 : 8);
  svg.on("click", (event) => {
    const item = pointed(event);
    hover(null);
    if (item) item.relation ? openPair(pairOf(item.relation)) : openEntity(item.name);
  });
  svg.on("pointermove", (event) => event.buttons || hover(pointed(event), event)).on("pointerleave", () => hover(null));

  function hover(item, event) {
    svg.classed("pointing", Boolean(item));
    edgeLayer.selectAll("g").classed("pointed", (edge) => edge === item);
    light(item?.others ? [item, ...item.others].map(({ name }) => name) : chosen);
    tip.hidden = !item?.relation && item?.text === item?.name;
    if (tip.hidden) return;
    fill(tip, el("strong", {}, item.name ?? pairTitle(item.relation)), item.relation && reasonOf(item.relation));
    const [[x, y], room] = [d3.pointer(event, svg.node()), svg.node().clientWidth - tip.offsetWidth];
    Object.assign(tip.style, { left: `${Math.max(Math.min(x + 12, room), 0)}px`, top: `${y > 80 ? y - tip.offsetHeight - 10 : y + 20}px` });
  }

  // The `lit` names are drawn even if they have no relation.
  function draw(relations, classes, lit) {
    const names = new Set([...relations.flatMap(pairOf), ...lit]);
    nodes = new Map([...names].map((name) => [name, Object.assign(nodes.get(name) ?? { name }, { weight: 0, others: [] })]));
    edges = relations.map((relation, index) => {
      const [source, target] = pairOf(relation).map((name) => nodes.get(name));
      for (const [one, other] of [[source, target], [target, source]]) {
        one.weight += relation.strength;
        one.others.push(other);
      }
      return { relation, source, target, colour: classes[index], key: keyOf(pairOf(relation)), isReversed: endsOf(relation).join() === "source" };
    });
    chosen = lit;
    join();
    arrange();
  }

  function arrange() {
    const { clientWidth: width, clientHeight: height } = svg.node();
    if (!width || !height) return;
    const wanted = JSON.stringify([width, height, [...nodes.keys()].sort(), edges.map(({ key }) => key).sort()]);
    if (wanted !== laidOut) {
      const wasWhole = view.k === whole.k;
      const scale = height / layOut([...nodes.values()], edges, width, height);
      [laidOut, whole] = [wanted, d3.zoomIdentity.translate((width * (1 - scale)) / 2, 0).scale(scale)];
      zoom.scaleExtent([scale, 8]).translateExtent([whole.invert([0, 0]), whole.invert([width, height])]);
      if (wasWhole || ![...nodes.values()].some(isInSight)) fit();
    }
    light(chosen);
  }

  const isInSight = (node) => at(node).every((value, axis) => value > 0 && value < svg.node()[axis ? "clientHeight" : "clientWidth"]);

  function fit() {
    if (svg.node().clientWidth) svg.call(zoom.transform, whole);
    else svg.property("__zoom", (view = whole));
  }

  function join() {
    const width = d3.scaleSqrt([10, Math.max(d3.max(edges, (edge) => edge.relation.strength) ?? 0, 40)], [1.6, 6]).clamp(true);
    const radius = d3.scaleSqrt([0, d3.max(nodes.values(), (node) => node.weight) || 1], [2.5, 8]);
    const lines = edgeLayer.selectAll("g").data(edges, ({ key }) => key).join((enter) => {
      const group = enter.append("g");
      group.append("desc");
      for (const name of ["halo", "stroke"]) group.append("line").attr("class", name);
      return group;
    });
    lines.attr("class", ({ colour }) => `edge ${colour}`).select("desc").text(({ relation }) => `${pairTitle(relation)}: ${reasonOf(relation)}`);
    lines.select(".halo"); // hands the new edge down to the line
    lines.select(".stroke").attr("stroke-width", (edge) => width(edge.relation.strength));
    lines
      .selectAll("path")
      .data((edge) => endsOf(edge.relation).map((end) => ({ to: edge[end], from: edge[end === "source" ? "target" : "source"], size: 3.4 + 0.6 * width(edge.relation.strength) })))
      .join("path")
      .attr("class", "head")
      .attr("d", ({ size }) => `M0,0L${-2 * size},${size}V${-size}Z`);
    const dots = nodeLayer.selectAll("g").data([...nodes.values()], (node) => node.name).join((enter) => {
      const group = enter.append("g").attr("class", "node").call(drag);
      group.append("circle");
      group.append("text");
      return group;
    });
    dots.select("circle").attr("r", (node) => (node.radius = radius(node.weight)));
  }

  // Zooming moves the names apart but does not enlarge them, so it makes room for more labels.
  function place() {
    if ([...nodes.values()].some((node) => node.x === undefined)) return;
    svg.classed("zoomed", view.k > 1);
    nodeLayer.selectAll("g").attr("transform", (node) => `translate(${at(node)})`);
    for (const [end, number] of [["source", 1], ["target", 2]]) {
      edgeLayer.selectAll("line").attr(`x${number}`, (edge) => at(edge[end])[0]).attr(`y${number}`, (edge) => at(edge[end])[1]);
    }
    edgeLayer.selectAll("path").attr("transform", ({ from, to }) => {
      const degrees = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
      return `translate(${at(to)}) rotate(${degrees}) translate(${-to.radius})`;
    });
    label();
  }

  // The lit and the weightiest names choose first, away from their edges. One with no room goes unlabelled.
  function label() {
    const taken = [...nodes.values()].map((node) => ({ x: at(node)[0], y: at(node)[1], half: node.radius, tall: node.radius }));
    for (const node of d3.sort(nodes.values(), (one) => Boolean(one.isDim), (one) => -one.weight)) {
      const [x, y] = at(node);
      const isFree = ({ dx, dy }) => taken.every((t) => Math.abs(t.x - x - dx) >= t.half + node.half || Math.abs(t.y - y - dy) >= t.tall + LINE / 2 - 1);
      const upright = [-1, 1].map((way) => ({ dx: 0, dy: way * (node.radius + LINE / 2 + 1) }));
      if (d3.mean(node.others, (other) => other.y) < node.y) upright.reverse();
      const beside = (node.side ? [node.side] : [1, -1]).map((way) => ({ dx: way * (node.radius + node.half + 2), dy: 0 }));
      node.label = (node.side ? beside : [...upright, ...beside]).find(isFree);
      if (node.label) taken.push({ x: x + node.label.dx, y: y + node.label.dy, half: node.half, tall: LINE / 2 });
    }
    nodeLayer.selectAll("text").text((node) => node.text).attr("x", (node) => node.label?.dx).attr("y", (node) => node.label?.dy).classed("crowded", (node) => !node.label);
  }

  function light(names) {
    for (const node of nodes.values()) node.isDim = names.length > 0 && !names.includes(node.name);
    nodeLayer.selectAll("g").classed("dim", (node) => node.isDim).classed("lit", (node) => chosen.includes(node.name));
    edgeLayer.selectAll("g").classed("dim", (edge) => edge.source.isDim || edge.target.isDim).classed("lit", (edge) => edge.key === keyOf(chosen));
    place();
  }

  const control = (text, ariaLabel, action) => Object.assign(button(text, action), { ariaLabel, title: ariaLabel });
  const controls = [control("+", "Zoom in", () => svg.call(zoom.scaleBy, 1.6)), control("−", "Zoom out", () => svg.call(zoom.scaleBy, 1 / 1.6)), control("Fit", "Fit the graph", fit)];
  return { nodes: [svg.node(), tip], controls, draw, fit };
}
