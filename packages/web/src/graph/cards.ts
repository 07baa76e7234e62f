import { Graph, layout } from '@dagrejs/dagre';
import type { Item, Link } from '@gitnexus/core/browser';
import { linkTo } from '../navigation.js';
import { baseName, glyphOf, tint } from '../parts/format.js';
import { shortened, textWidth } from './labels.js';
import { boundsOf, type Drawable, type Point, type Scene, type SceneEdge, type SceneNode } from './scene.js';

type Card = Extract<SceneNode, { shape: 'card' }>;

export const CARD = { height: 44, textStart: 40, padding: 12, labelSize: 13, detailSize: 11 };
const GAP = { across: 60, down: 10 };
const ARROW = 5;

const MAX_TEXT_WIDTH = 180;
export const STAIR_TEXT_WIDTH = 340;

export function cardOf(
  { id, name, owner, kind, filePath, line, colour }: Item,
  look = '',
  room = MAX_TEXT_WIDTH,
): Drawable {
  const place = kind === 'File' ? filePath : `${baseName(filePath)}:${line}`;
  const isOwnerBelow = owner !== undefined && textWidth(name, CARD.labelSize) > room;
  return {
    id,
    label: isOwnerBelow ? name.slice(owner.length + 1) : name,
    detail: isOwnerBelow ? `of ${owner}` : place,
    link: linkTo('symbol', id),
    look: `${tint(colour)} ${look}`,
    glyph: glyphOf(kind),
  };
}

function sized(card: Drawable, maxText: number): Card {
  const label = shortened(card.label, maxText, CARD.labelSize);
  const detail = shortened(card.detail, maxText, CARD.detailSize, 400);
  const text = Math.max(textWidth(label, CARD.labelSize), textWidth(detail, CARD.detailSize, 400));
  const width = Math.ceil(text) + CARD.textStart + CARD.padding;
  return { ...card, shape: 'card', lines: [label, detail], x: 0, y: 0, width, height: CARD.height };
}

/** Leaves and arrives level, by way of the points between. */
function curve(from: Card, to: Card, between: Point[]): string {
  const way = Math.sign(to.x - from.x) || 1;
  const points = [
    { x: from.x + (way * from.width) / 2, y: from.y },
    ...between,
    { x: to.x - way * (to.width / 2 + ARROW), y: to.y },
  ];
  return points
    .map(({ x, y }, at) => {
      const before = points[at - 1];
      return before ? `C${(before.x + x) / 2},${before.y} ${(before.x + x) / 2},${y} ${x},${y}` : `M${x},${y}`;
    })
    .join('');
}

/** Cards with no edge would make one tall column. They fill rows under the others. */
function placeInRows(loose: Card[], above: Card[]): void {
  const { left, top, width, height } =
    above.length > 0 ? boundsOf({ nodes: above, regions: [] }) : { left: 0, top: 0, width: 0, height: 0 };
  const cell = Math.max(...loose.map((card) => card.width));
  const columns = Math.max(Math.round(Math.sqrt(loose.length / 2)), Math.floor(width / (cell + GAP.down)), 1);
  loose.forEach((card, at) => {
    card.width = cell;
    card.x = left + cell / 2 + (at % columns) * (cell + GAP.down);
    card.y = top + height + CARD.height * 1.2 + Math.floor(at / columns) * (CARD.height + GAP.down);
  });
}

/** Layers from left to right: what depends stands before what it depends on. */
export function layeredScene(cards: readonly Drawable[], links: readonly Link[]): Scene {
  const nodes = cards.map((card) => sized(card, MAX_TEXT_WIDTH));
  // Positions stand for the ids, which are users' text and may be anything.
  const keys = new Map(nodes.map(({ id }, at) => [id, String(at)]));
  const linked = new Set(links.flatMap(({ from, to }) => [from, to]));
  const layered = nodes.filter(({ id }) => linked.has(id));
  const graph = new Graph().setGraph({ rankdir: 'LR', ranksep: GAP.across, nodesep: GAP.down, edgesep: 6 });
  for (const node of layered) graph.setNode(keys.get(node.id)!, node);
  for (const { from, to } of links) graph.setEdge(keys.get(from)!, keys.get(to)!, {});
  // A star has no crossings to undo, and the order of its rays means something.
  const isStar = layered.some(({ id }) => links.every(({ from, to }) => from === id || to === id));
  if (layered.length > 0) layout(graph, { disableOptimalOrderHeuristic: isStar });
  for (const node of layered)
    node.width = Math.max(...layered.filter(({ x }) => x === node.x).map(({ width }) => width));
  placeInRows(
    nodes.filter(({ id }) => !linked.has(id)),
    layered,
  );

  const edges = links.map((link): SceneEdge => {
    const [from, to] = [keys.get(link.from)!, keys.get(link.to)!];
    const points: Point[] = graph.edge(from, to).points;
    const between = points.length > 3 ? points.slice(1, -1) : [];
    return { ...link, path: curve(graph.node(from), graph.node(to), between), width: 1.4 };
  });
  return { nodes, edges, regions: [] };
}

/** Each card below and within the one before, like a call stack. */
export function stairScene(cards: readonly Drawable[]): Scene {
  const nodes = cards.map((card, at) => {
    const node = sized(card, STAIR_TEXT_WIDTH);
    const width = Math.max(node.width, 240);
    return { ...node, width, x: at * 48 + width / 2, y: at * (CARD.height + 14) };
  });
  const edges = nodes.slice(1).map((to, at): SceneEdge => {
    const from = nodes[at]!;
    const x = from.x - from.width / 2 + 21;
    const path = `M${x},${from.y + CARD.height / 2}V${to.y - 10}q0,10 10,10H${to.x - to.width / 2 - ARROW}`;
    return { from: from.id, to: to.id, path, width: 1.6 };
  });
  return { nodes, edges, regions: [] };
}
