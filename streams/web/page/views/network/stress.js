// The shape of a cluster: names stand as far apart as the path between them is long. It is found by
// stochastic gradient descent on that stress, one pair at a time, with a fixed seed.

const ROUNDS = 40;

// The steps from one name to each that it is linked with, however indirectly.
function stepsFrom(start) {
  const steps = new Map([[start, 0]]);
  for (const [node, taken] of steps) for (const other of node.others) if (!steps.has(other)) steps.set(other, taken + 1);
  return steps;
}

export function clustersOf(nodes) {
  const clusters = [];
  for (const node of d3.sort(nodes, ({ name }) => name)) {
    if (!clusters.some((cluster) => cluster.includes(node))) clusters.push(d3.sort(stepsFrom(node).keys(), ({ name }) => name));
  }
  return clusters;
}

// Sets each name's `seed`, in steps. Names that have one stay near it, from one day to the next.
export function settle(cluster, isWide) {
  const shape = cluster.map(({ name, others }) => `${name}\t${others.length}`).join("\n");
  if (cluster.every((node) => node.seed?.shape === shape)) return;
  const random = d3.randomLcg(0.5);
  const isNew = cluster.filter((node) => node.seed).length < cluster.length * 0.6;
  for (const node of cluster) {
    const near = (!isNew && (node.seed ?? node.others.find((other) => other.seed)?.seed)) || { x: 0, y: 0 };
    node.seed = { x: near.x + (random() - 0.5) / 10, y: near.y + (random() - 0.5) / 10, shape };
  }
  const pairs = cluster.flatMap((node) => [...stepsFrom(node)].filter(([other]) => other.name < node.name).map(([other, steps]) => {
    // Names with many ties need more room, or a close group would be a knot.
    const apart = steps ** 0.8 + 0.2 * Math.sqrt(Math.min(node.others.length, other.others.length) - 1);
    return [node.seed, other.seed, apart];
  }));
  const rateAt = d3.scaleLog([isNew ? 30 : 0.3, 0.02], [0, ROUNDS - 1]).invert;
  for (let round = 0; round < ROUNDS; round++) {
    const rate = rateAt(round);
    for (const [one, other, apart] of d3.shuffler(random)(pairs)) {
      const [dx, dy] = [one.x - other.x, one.y - other.y];
      const move = (Math.min(rate / apart ** 2, 1) * (1 - apart / (Math.hypot(dx, dy) || 1))) / 2;
      [one.x, one.y, other.x, other.y] = [one.x - move * dx, one.y - move * dy, other.x + move * dx, other.y + move * dy];
    }
  }
  if (isNew) turn(cluster.map((node) => node.seed), isWide);
}

// Lays the longest axis along the cell's.
function turn(points, isWide) {
  const [x, y] = ["x", "y"].map((axis) => d3.mean(points, (point) => point[axis]));
  const moment = (of) => d3.sum(points, (point) => of(point.x - x, point.y - y));
  const angle = Math.atan2(2 * moment((dx, dy) => dx * dy), moment((dx, dy) => dx ** 2 - dy ** 2)) / 2 + (isWide ? 0 : Math.PI / 2);
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  for (const point of points) [point.x, point.y] = [point.x * cos + point.y * sin, point.y * cos - point.x * sin];
}
