// Where the names go, in pixels. Clusters share the canvas, and pairs with no other tie stand in rows below.

import { clustersOf, settle } from "./stress.js";

export const LINE = 15;
const LONGEST = 28; // letters
const LONGEST_STEP = 140;
const [ROW, CELL, TIE] = [24, 320, 44]; // a lone pair's height, its least width, and its edge
const FAN = 7;
const CLEAR = 13; // around the middle of an edge, so that a click there can mean only that edge
const ruler = new OffscreenCanvas(1, 1).getContext("2d");
ruler.font = '12px system-ui, "Segoe UI", Roboto, "Liberation Sans", sans-serif';

function shorten(node, room) {
  node.text = node.name.length > LONGEST ? `${node.name.slice(0, LONGEST - 1).trimEnd()}…` : node.name;
  while (node.text.length > 2 && ruler.measureText(node.text).width > room) node.text = `${node.text.slice(0, -2).trimEnd()}…`;
  node.half = ruler.measureText(node.text).width / 2 + 3;
}

// Returns the height that it needed, which is more than it was given only if the pairs did not fit.
export function layOut(nodes, edges, width, height) {
  const isLone = ({ source, target }) => source.others.length === 1 && target.others.length === 1;
  const [lone, linked] = [edges.filter(isLone), edges.filter((edge) => !isLone(edge))];
  const inRows = new Set(lone.flatMap(({ source, target }) => [source, target]));
  const clustered = nodes.filter((node) => !inRows.has(node));
  const columns = Math.max(Math.min(Math.floor(width / CELL), lone.length), 1);
  const below = Math.ceil(lone.length / columns) * ROW;
  const above = clustered.length ? Math.max(height - below - 10, height / 2) : Math.max((height - below) / 2, 0);
  for (const node of clustered) shorten(Object.assign(node, { side: null }), width / 2);
  const hub = clustered.find((node) => node.others.length === linked.length && linked.length === clustered.length - 1);
  if (hub && linked.length >= FAN && linked.length * LINE < 2 * (above - 40) && width > 500) {
    fan(hub, d3.sort(hub.others, (node) => -node.weight), width, above);
  } else if (clustered.length) {
    share(clustered, width, above);
    untangle(clustered, linked, width, above);
  }
  lone.forEach(({ source, target, isReversed }, at) => {
    const [x, y] = [((at % columns) + 0.5) * (width / columns), above + (Math.floor(at / columns) + 0.5) * ROW];
    (isReversed ? [target, source] : [source, target]).forEach((node, end) => {
      shorten(Object.assign(node, { x: x + (end - 0.5) * TIE, y, side: end ? 1 : -1, seed: null }), (width / columns - TIE) / 2 - 16);
    });
  });
  return Math.max(above + below + (below && 10), height);
}

// One name's relations, as two columns that curve round it: the strongest at the top.
function fan(hub, others, width, height) {
  const rows = Math.ceil(others.length / 2);
  const [step, reach] = [Math.min((height - 40) / rows, 56), Math.min(width / 2 - 150, 260)];
  Object.assign(hub, { x: width / 2, y: height / 2 });
  others.forEach((node, at) => {
    const [side, row] = [at % 2 ? 1 : -1, Math.floor(at / 2) - (rows - 1) / 2];
    const out = reach * Math.sqrt(1 - 0.8 * (row / (rows / 2)) ** 2);
    shorten(Object.assign(node, { x: hub.x + side * out, y: hub.y + row * step, side }), width / 2 - out - 18);
  });
}

const roomFor = (cluster) => (cluster.length ? 1 + d3.sum(cluster, (node) => 1 + node.others.length / 4) : 0);

// Each cluster has a cell, by its size. The cells keep their order while the canvas changes its width.
function share(nodes, width, height) {
  const root = d3.hierarchy({ children: clustersOf(nodes) }).sum(roomFor).sort((a, b) => b.value - a.value);
  const aspect = width > 500 ? 1.5 : 0.9;
  for (const { data: cluster, x0, x1, y0, y1 } of d3.treemap().tile(d3.treemapSquarify.ratio(1)).size([aspect, 1])(root).leaves()) {
    settle(cluster, x1 - x0 > y1 - y0);
    stretch(cluster, "x", (x0 * width) / aspect, (x1 * width) / aspect, 60);
    stretch(cluster, "y", y0 * height, y1 * height, 30);
  }
}

function stretch(nodes, axis, from, to, margin) {
  const [least, most] = d3.extent(nodes, (node) => node.seed[axis]);
  const scale = Math.min(Math.max(to - from - 2 * margin, (to - from) / 2) / (most - least || 1), LONGEST_STEP);
  for (const node of nodes) node[axis] = (from + to) / 2 + (node.seed[axis] - (least + most) / 2) * scale;
}

// Parts names whose labels would overlap, and clears the middles of the edges.
function untangle(nodes, edges, width, height) {
  const spots = [...nodes.map((node) => [node, node]), ...edges.map(({ source, target }) => [source, target])];
  const middle = ([one, other], axis) => (one[axis] + other[axis]) / 2;
  for (let round = 0, isStill = false; round < 70 && !isStill; round++) {
    isStill = true;
    const [xs, ys] = ["x", "y"].map((axis) => spots.map((spot) => middle(spot, axis)));
    for (let i = 0; i < spots.length; i++) {
      for (let j = 0; j < i; j++) {
        const [dx, dy] = [xs[i] - xs[j] || 0.1, ys[i] - ys[j] || 0.1];
        const areNames = i < nodes.length && round < 45; // in a crowd, the middles have the last word
        const [needX, needY] = areNames ? [nodes[i].half + nodes[j].half, 2 * LINE + 2] : [CLEAR, CLEAR];
        const [lackX, lackY] = [needX - Math.abs(dx), needY - Math.abs(dy)];
        if (lackX <= 0 || lackY <= 0) continue;
        isStill = false;
        const [axis, push] = lackX < lackY ? ["x", Math.sign(dx) * (lackX + 1)] : ["y", Math.sign(dy) * (lackY + 1)];
        for (const node of spots[i]) node[axis] += push / 5;
        for (const node of spots[j]) node[axis] -= push / 5;
      }
    }
    if (round < 45) for (const edge of edges) for (const node of nodes) if (sidestep(node, edge)) isStill = false;
    for (const node of nodes) {
      node.x = Math.min(Math.max(node.x, node.half + 4), width - node.half - 4);
      node.y = Math.min(Math.max(node.y, LINE + 11), height - LINE - 11);
    }
  }
}

// An edge that ran through a third name would read as two relations which do not exist.
function sidestep(node, { source, target }) {
  const [dx, dy] = [target.x - source.x, target.y - source.y];
  const length = Math.hypot(dx, dy) || 1;
  const along = ((node.x - source.x) * dx + (node.y - source.y) * dy) / length;
  const across = ((node.y - source.y) * dx - (node.x - source.x) * dy) / length;
  if (node === source || node === target || along <= 0 || along >= length || Math.abs(across) >= CLEAR) return false;
  const push = ((across < 0 ? -1 : 1) * (CLEAR + 2 - Math.abs(across))) / length;
  for (const [one, share] of [[node, 0.4], [source, -0.15], [target, -0.15]]) [one.x, one.y] = [one.x - share * push * dy, one.y + share * push * dx];
  return true;
}
