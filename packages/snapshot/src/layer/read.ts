/** A base and its layer, read as one graph. */
import { parseJson } from '../format/bytes.js';
import type { EdgeType, GraphEdge, NodeIndex, UnresolvedSite } from '../graph.js';
import type { Match } from '../matches/model.js';
import type { Part } from '../search/parts.js';
import { search } from '../search/search.js';
import { searchText } from '../search/text-search.js';
import type { EdgeSample, Snapshot, StoredSnapshot } from '../snapshot.js';
import type { LayerHead } from './model.js';
import { GONE, Numbering } from './numbering.js';

const ascending = (a: number, b: number): number => a - b;
const byPath = (a: { path: string }, b: { path: string }): number => (a.path < b.path ? -1 : Number(a.path > b.path));

function samplesOf(edges: readonly GraphEdge[], end: 'from' | 'to', limit: number): EdgeSample[] {
  const samples = new Map<string, EdgeSample>();
  for (const { type, confidence, reason, step, lines, [end]: other } of edges) {
    const kind = `${type} ${confidence} ${reason}`;
    if (!samples.has(kind)) samples.set(kind, { type, confidence, reason, total: 0, first: [] });
    const sample = samples.get(kind)!;
    if (++sample.total <= limit) sample.first.push({ other, step, line: lines?.[0] });
  }
  return [...samples.values()];
}

/** Closing it closes both. */
export function withLayer(base: StoredSnapshot, layer: StoredSnapshot): Snapshot {
  const { order, ids, statedCount, hiddenPaths, edgeCount } = parseJson<LayerHead>(layer.tables.layer.text(0));
  const numbering = new Numbering(order);
  const positions = new Map(ids.map((id, position) => [id, position]));
  const hidden = new Set(hiddenPaths);

  const statedAt = (id: number): number | undefined => {
    const position = positions.get(id);
    return position !== undefined && position < statedCount ? position : undefined;
  };
  const fromLayer = (position: number): NodeIndex => numbering.indexOf(ids[position]!);
  const fromBase = (id: number): NodeIndex => numbering.indexOf(id);
  /** What each stored node says of itself counts only in one of the two. */
  const ifInBase = (id: number): NodeIndex => (statedAt(id) === undefined ? fromBase(id) : GONE);
  const ifInLayer = (position: number): NodeIndex => (position < statedCount ? fromLayer(position) : GONE);

  const ofNode =
    <Result>(read: (snapshot: Snapshot, index: NodeIndex) => Result) =>
    (index: NodeIndex): Result => {
      const id = numbering.idOf(index);
      const position = statedAt(id);
      return position === undefined ? read(base, id) : read(layer, position);
    };
  const nodesOf = (read: (snapshot: Snapshot) => NodeIndex[]): NodeIndex[] =>
    [...read(base).map(ifInBase), ...read(layer).map(ifInLayer)].filter((index) => index !== GONE).sort(ascending);

  function renumbered(edges: GraphEdge[], source: typeof fromBase, target: typeof fromBase): GraphEdge[] {
    return edges.filter((edge) => (edge.from = source(edge.from)) !== GONE && (edge.to = target(edge.to)) !== GONE);
  }
  function incoming(index: NodeIndex, types?: readonly EdgeType[]): GraphEdge[] {
    const id = numbering.idOf(index);
    const position = positions.get(id);
    const kept = id < base.nodeCount ? renumbered(base.incoming(id, types), ifInBase, fromBase) : [];
    if (position === undefined) return kept;
    const added = renumbered(layer.incoming(position, types), fromLayer, fromLayer);
    return [...kept, ...added].sort((a, b) => a.from - b.from);
  }

  function outgoing(index: NodeIndex, types?: readonly EdgeType[]): GraphEdge[] {
    const id = numbering.idOf(index);
    const position = positions.get(id);
    const kept = statedAt(id) === undefined ? renumbered(base.outgoing(id, types), fromBase, fromBase) : [];
    return position === undefined
      ? kept
      : [...kept, ...renumbered(layer.outgoing(position, types), fromLayer, fromLayer)];
  }

  const sitesOf = (sites: UnresolvedSite[], indexOf: typeof fromBase): UnresolvedSite[] =>
    sites.filter((site) => (site.from = indexOf(site.from)) !== GONE);
  const matchesOf = <Found extends Match>(read: (snapshot: Snapshot) => Found[]): Found[] =>
    [...read(base).filter(({ file }) => !hidden.has(file.path)), ...read(layer)].sort((a, b) => byPath(a.file, b.file));
  const parts: Part[] = [
    { tables: base.tables, indexOf: ifInBase, holds: (path) => !hidden.has(path) },
    { tables: layer.tables, indexOf: ifInLayer, holds: () => true },
  ];

  const snapshot: Snapshot = {
    nodeCount: numbering.count,
    edgeCount,
    isLayered: true,
    node: ofNode((part, index) => part.node(index)),
    label: ofNode((part, index) => part.label(index)),
    isTest: ofNode((part, index) => part.isTest(index)),
    mark: ofNode((part, index) => part.mark(index)),
    standing: ofNode((part, index) => part.standing(index)),
    lines: ofNode((part, index) => part.lines(index)),
    reach: ofNode((part, index) => part.reach(index)),
    // It follows from a node's users, of which the layer knows few.
    importance(index) {
      const id = numbering.idOf(index);
      return id < base.nodeCount ? base.importance(id) : layer.importance(positions.get(id)!);
    },
    sampleEdges(direction, index, limit) {
      const id = numbering.idOf(index);
      if (positions.has(id))
        return samplesOf(snapshot[direction](index), direction === 'incoming' ? 'from' : 'to', limit);
      const samples = base.sampleEdges(direction, id, limit);
      for (const { first } of samples) for (const edge of first) edge.other = fromBase(edge.other);
      return samples;
    },
    findById: (id) => nodesOf((part) => [part.findById(id) ?? []].flat())[0],
    findByName: (name) => nodesOf((part) => part.findByName(name)),
    *names() {
      const holds = (part: Pick<Snapshot, 'findByName' | 'node'>, name: string) =>
        part.findByName(name).some((index) => part.node(index).name === name);
      const doubtful = new Set(['', ...Array.from(numbering.gone(base.nodeCount), (id) => base.node(id).name)]);
      for (const name of base.names()) if (!doubtful.has(name) || holds(snapshot, name)) yield name;
      for (const name of layer.names()) if (!holds(base, name) && holds(snapshot, name)) yield name;
    },
    nodesWithLabel: (label) => nodesOf((part) => part.nodesWithLabel(label)),
    nodesInFile(path) {
      const isFile = (index: NodeIndex): number => Number(snapshot.label(index) === 'File');
      return nodesOf((part) => part.nodesInFile(path)).sort((a, b) => isFile(b) - isFile(a));
    },
    outgoing,
    incoming,
    search: (query, limit) => search(snapshot, parts, query, limit),
    searchText: (query) => searchText(parts, query),
    unresolved: (name) =>
      [...sitesOf(base.unresolved(name), ifInBase), ...sitesOf(layer.unresolved(name), fromLayer)].sort(
        (a, b) => a.from - b.from,
      ),
    unresolvedIn: ofNode((part, index) => sitesOf(part.unresolvedIn(index), part === base ? fromBase : fromLayer)),
    matches: (word) => matchesOf((part) => part.matches(word)),
    unexplained: (word) => matchesOf((part) => part.unexplained(word)),
    file: (path) => (hidden.has(path) ? layer : base).file(path),
    files: () => [...base.files().filter(({ path }) => !hidden.has(path)), ...layer.files()].sort(byPath),
    coverage: () => layer.coverage(),
    verify: () => [base, layer].forEach((part) => part.verify()),
    close: () => [base, layer].forEach((part) => part.close()),
  };
  return snapshot;
}
