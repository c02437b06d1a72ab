// What a pointer means. Edges cross, so it goes by distance and not by which was drawn last.

const MIDDLE = 4;

// `at` gives a name's place on the screen. A finger needs a longer reach than a mouse.
export function pointedAt([x, y], nodes, edges, at, reach) {
  const from = ([px, py]) => Math.hypot(px - x, py - y);
  const along = ({ source, target }, share) => d3.interpolateArray(at(source), at(target))(share);
  const nearest = (items, distance, limit) => d3.least(items.filter((item) => distance(item) <= limit), distance);

  function fromLine(edge) {
    const [[ax, ay], [bx, by]] = [at(edge.source), at(edge.target)];
    const share = ((x - ax) * (bx - ax) + (y - ay) * (by - ay)) / ((bx - ax) ** 2 + (by - ay) ** 2 || 1);
    return from(along(edge, Math.min(Math.max(share, 0), 1)));
  }

  const isOnLabel = (node) => node.label && Math.abs(at(node)[0] + node.label.dx - x) < node.half && Math.abs(at(node)[1] + node.label.dy - y) < 8;
  return (
    nearest(edges, (edge) => from(along(edge, 0.5)), MIDDLE) ??
    nearest(nodes, (node) => from(at(node)) - node.radius, reach / 2) ??
    nearest(edges, fromLine, 2) ??
    nodes.find(isOnLabel) ??
    nearest(edges, fromLine, reach)
  );
}
