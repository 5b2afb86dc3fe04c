// Where each word goes. Labels keep their size, and it is the gaps that are fitted to the frame.
// The same scene in the same frame always gives the same picture.
//
// A box is a node's centre `x`, `y` and its `width` and `height`, in pixels.

const GAP = 8;
const LENGTH_LABEL = { width: 72, height: 34 };
// Labels stay apart only while they cover less than this share of the picture.
const MOST_COVERED = 0.4;
const [LONGEST_STRETCH, NUDGES, ARC] = [1.3, 200, 1.5 * Math.PI];
const [REACHES, BEARINGS] = [[58, 80, 105, 135, 170, 220, 290, 380], 36];

// `sizeOf` gives a node's width and height. Returns each node's box.
export function arrange(scene, frame, sizeOf) {
  const boxes = new Map([...scene.nodes.values()].map((node) => [node, { ...sizeOf(node) }]));
  const nodes = [...boxes.keys()];
  const [skeleton, hung] = [nodes.filter((node) => !isHung(node)), nodes.filter(isHung)];
  const edges = [...scene.edges.values()];
  const joints = edges.filter(({ source, target, grown }) => !grown && !isHung(source) && !isHung(target));
  const room = roomFor(skeleton.map((node) => boxes.get(node)), frame, scene.leastHeight);
  let points = untangled(skeleton, joints, boxes, room);
  const rowWidth = skeleton.reduce((sum, node) => sum + (node.at?.y === 0 ? boxes.get(node).width + 1.2 * LENGTH_LABEL.width : 0), 0);
  if (scene.mayTurn && (rowWidth > frame.width || frame.height > 1.2 * frame.width)) points = points.map(({ x, y }) => ({ x: 1.3 * y, y: 0.7 * x }));
  // Leaves that are there from the start need a margin. Those that a click grows move nothing.
  const margin = hung.some((node) => !node.grown) ? { x: room.width / 12, y: 30 } : { x: 0, y: 0 };
  const placed = skeleton.map((node, at) => Object.assign(boxes.get(node), points[at]));
  stretch(placed, room.width - 2 * margin.x, room.height - 2 * margin.y);
  const lineOf = ({ source, target, kind }) => ({ ends: [boxes.get(source), boxes.get(target)], isLabelled: kind.includes("measured") });
  const lines = joints.filter((edge) => !edge.kind.includes("faint")).map(lineOf);
  nudge(placed, lines.filter((line) => line.isLabelled), room);
  const obstacles = [...placed, ...lines.filter((line) => line.isLabelled).map(({ ends }) => ({ ...middle(...ends), ...LENGTH_LABEL }))];
  for (const node of hung) {
    const [box, parent] = [boxes.get(node), boxes.get(node.from)];
    Object.assign(box, clearestSpot(box, parent, obstacles, lines, room));
    obstacles.push(box);
    lines.push({ ends: [parent, box] });
  }
  return boxes;
}

const isHung = (node) => node.from && !node.at;
const middle = (a, b) => ({ x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 });

// The frame, or more where the labels would not fit in it.
function roomFor(boxes, frame, leastHeight) {
  const covered = boxes.reduce((sum, box) => sum + (box.width + GAP) * (box.height + GAP), 0);
  const scale = leastHeight ? 1 : Math.max(1, Math.sqrt(covered / MOST_COVERED / (frame.width * frame.height)));
  return { width: frame.width * scale, height: Math.max(frame.height * scale, leastHeight) };
}

// A point for each node: its own, or one from the force layout fCoSE.
function untangled(nodes, edges, boxes, room) {
  const pinned = nodes.filter((node) => node.at).map(({ id, at }) => ({ nodeId: id, position: at }));
  if (pinned.length === nodes.length || nodes.length === 1) return nodes.map((node) => node.at ?? { x: 0, y: 0 });
  const spiral = (at) => ({ x: 30 * Math.sqrt(at) * Math.cos(at * 2.4), y: 30 * Math.sqrt(at) * Math.sin(at * 2.4) });
  const model = cytoscape({
    headless: true, styleEnabled: true, layout: { name: "preset" }, style: [{ selector: "node", style: { width: "data(width)", height: "data(height)" } }],
    elements: [
      ...nodes.map((node, at) => ({ data: { id: node.id, ...boxes.get(node) }, position: { ...(node.at ?? spiral(at)) } })),
      ...edges.map(({ source, target, kind }, at) => ({ data: { id: `${at}`, source: source.id, target: target.id }, classes: kind })),
    ],
  });
  // A tree untangles best from a fresh start, and anything denser from the spiral.
  const randomize = !pinned.length && nodes.length > 3 && edges.length < nodes.length;
  seeded(() => model.layout({
    name: "fcose", quality: "proof", randomize, animate: false, fit: false, packComponents: false, tile: false,
    nodeRepulsion: 9000, idealEdgeLength: (edge) => (edge.hasClass("faint") ? 110 : 60),
    edgeElasticity: (edge) => (edge.hasClass("faint") ? 0.03 : 0.45), initialEnergyOnIncremental: 0.8,
    gravity: 0.1, fixedNodeConstraint: pinned.length ? pinned : undefined,
  }).run());
  const points = model.nodes().map((node) => ({ ...node.position() }));
  model.destroy();
  if (pinned.length) return points;
  const wide = levelled(points);
  const isLong = nodes.length > 4 && spanOf(wide, "x").size > 2.5 * spanOf(wide, "y").size;
  const fitted = isLong && room.height < 1.5 * room.width ? bent(wide) : wide;
  return room.width > room.height ? fitted : fitted.map(({ x, y }) => ({ x: y, y: x }));
}

// Rotated so that the two farthest points lie side by side.
function levelled(points) {
  const gaps = points.flatMap((a) => points.map((b) => [b.x - a.x, b.y - a.y]));
  const [x, y] = gaps.reduce((longest, gap) => (Math.hypot(...gap) > Math.hypot(...longest) ? gap : longest));
  const [cos, sin] = [Math.cos(Math.atan2(y, x)), Math.sin(Math.atan2(y, x))];
  return points.map((point) => ({ x: cos * point.x + sin * point.y, y: cos * point.y - sin * point.x }));
}

// A long chain leaves its labels no room in one row, so it becomes a horseshoe.
function bent(points) {
  const [along, across] = [spanOf(points, "x"), spanOf(points, "y")];
  return points.map(({ x, y }) => {
    const [angle, radius] = [ARC * ((x - along.low) / along.size - 0.5), along.size / ARC + y - across.low];
    return { x: 1.3 * radius * Math.sin(angle), y: -radius * Math.cos(angle) };
  });
}

// fCoSE takes no seed, but it draws all its numbers before it returns.
function seeded(work) {
  const { random } = Math;
  let state = 1;
  Math.random = () => (state = (state * 48271) % 2147483647) / 2147483647;
  layoutBase.RandomSeed.seed = 1;
  try {
    work();
  } finally {
    Math.random = random;
  }
}

function spanOf(points, axis) {
  const values = points.map((point) => point[axis]);
  return { low: Math.min(...values), size: Math.max(...values) - Math.min(...values) };
}

// Centres the boxes on the origin, and scales each axis until they fill the room.
function stretch(boxes, width, height) {
  for (const [axis, side, room] of [["x", "width", width], ["y", "height", height]]) {
    const { low, size } = spanOf(boxes, axis);
    const limits = boxes.flatMap((a) => boxes.filter((b) => b[axis] > a[axis]).map((b) => (room - (a[side] + b[side]) / 2) / (b[axis] - a[axis])));
    const scale = Math.max(Math.min(LONGEST_STRETCH, ...limits), 0.05);
    for (const box of boxes) box[axis] = (box[axis] - low - size / 2) * scale;
    const ends = boxes.flatMap((box) => [box[axis] - box[side] / 2, box[axis] + box[side] / 2]);
    for (const box of boxes) box[axis] -= (Math.min(...ends) + Math.max(...ends)) / 2;
  }
}

// How far two boxes must part, along each axis, to have a gap between them.
const overlap = (a, b, gap) => ({
  x: (a.width + b.width) / 2 + gap.width - Math.abs(a.x - b.x),
  y: (a.height + b.height) / 2 + gap.height - Math.abs(a.y - b.y),
});
const USUAL_GAP = { width: GAP, height: GAP };

// Parts the labels that cover each other, or an edge's length. The room gives way if it must.
function nudge(boxes, labelled, room) {
  const partners = new Map(boxes.map((box) => [box, labelled.filter(({ ends }) => ends.includes(box)).flatMap(({ ends }) => ends)]));
  for (let round = 0, moved = true; moved && round < 2 * NUDGES; round++) {
    moved = false;
    boxes.forEach((a, at) => {
      for (const b of boxes.slice(0, at)) {
        const needed = overlap(a, b, partners.get(a).includes(b) ? LENGTH_LABEL : USUAL_GAP);
        if (needed.x < 1 || needed.y < 1) continue;
        const axis = needed.x < needed.y ? "x" : "y";
        const step = 0.6 * needed[axis] * (a[axis] >= b[axis] ? 1 : -1);
        a[axis] += step;
        b[axis] -= step;
        moved = true;
      }
    });
    for (const box of round < NUDGES ? boxes : []) Object.assign(box, within(box, room));
  }
}

function within(box, room) {
  const clamp = (value, limit) => Math.min(Math.max(value, -limit), limit);
  return { x: clamp(box.x, Math.max(room.width - box.width, 0) / 2), y: clamp(box.y, (room.height - box.height) / 2) };
}

// Of the spots around a parent, the nearest that hides nothing and keeps away from the other words.
function clearestSpot(box, parent, obstacles, lines, room) {
  let best = { cost: Infinity };
  for (const reach of REACHES) {
    for (let turn = 0; turn < BEARINGS && reach < best.cost; turn++) {
      const angle = (2 * Math.PI * turn) / BEARINGS;
      const spot = { ...box, x: parent.x + (reach + box.width / 3) * Math.cos(angle), y: parent.y + reach * Math.sin(angle) };
      const inside = within(spot, room);
      const outside = Math.hypot(spot.x - inside.x, spot.y - inside.y);
      let cost = reach + (outside && 500 + 3 * outside);
      for (const other of obstacles) {
        const needed = overlap(spot, other, USUAL_GAP);
        const clearance = -Math.min(needed.x, needed.y);
        cost += clearance < 0 ? 1e5 : 2 * Math.max((other === parent ? 40 : 22) - clearance, 0);
        if (other !== parent && passes([parent, spot], other)) cost += 220;
      }
      for (const { ends } of lines) cost += 220 * passes(ends, spot) + 50 * (!ends.includes(parent) && cross(ends, [parent, spot]));
      if (cost < best.cost) best = { cost, x: spot.x, y: spot.y };
    }
  }
  return { x: best.x, y: best.y };
}

const side = ([from, to], point) => (to.x - from.x) * (point.y - from.y) - (to.y - from.y) * (point.x - from.x);
const cross = (one, other) => side(one, other[0]) * side(one, other[1]) < 0 && side(other, one[0]) * side(other, one[1]) < 0;

// Whether a line runs through a box.
function passes([from, to], box) {
  const [width, height] = [Math.abs(to.x - from.x), Math.abs(to.y - from.y)];
  const needed = overlap({ ...middle(from, to), width, height }, box, { width: 3, height: 3 });
  return needed.x > 0 && needed.y > 0 && Math.abs(side([from, to], box)) < width * (box.height / 2 + 3) + height * (box.width / 2 + 3);
}
