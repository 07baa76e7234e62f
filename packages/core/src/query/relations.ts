import {
  GUESS_THRESHOLD,
  type EdgeType,
  type GraphEdge,
  type GraphNode,
  type NodeIndex,
  type NodeLabel,
  type Snapshot,
} from '@gitnexus/snapshot';
import { memoized, remembered } from '../base/memoized.js';

export const OVERRIDING: readonly EdgeType[] = ['METHOD_OVERRIDES', 'METHOD_IMPLEMENTS'];
export const OWNING: readonly EdgeType[] = ['HAS_METHOD', 'HAS_PROPERTY'];

const VALUE_LABELS = new Set<NodeLabel>(['Property', 'Variable', 'Const', 'Static']);
const CALLABLE_LABELS = new Set<NodeLabel>(['Function', 'Method', 'Constructor']);
const NOT_SYMBOLS = new Set<NodeLabel>(['Folder', 'Community', 'Process', 'BasicBlock']);

export const isValue = (label: NodeLabel): boolean => VALUE_LABELS.has(label);
export const isCallable = (label: NodeLabel): boolean => CALLABLE_LABELS.has(label);
export const isSymbol = (label: NodeLabel): boolean => !NOT_SYMBOLS.has(label);

export const isGuess = ({ confidence }: GraphEdge): boolean => confidence < GUESS_THRESHOLD;

/** Whether the edge may end up in an overrider of its target. A call through `super` never does. */
export const dispatches = ({ type, reason }: GraphEdge): boolean =>
  (type === 'CALLS' || type === 'USES' || type === 'ACCESSES') && reason !== 'super';

export const qualifiedName = ({ owner, name }: GraphNode): string => (owner ? `${owner}.${name}` : name);

/** Everything that `next` leads to from `start`, nearest first, without `start`. */
function closure(start: NodeIndex, next: (node: NodeIndex) => NodeIndex[]): NodeIndex[] {
  const nearest = next(start);
  // Walks ask this of every node, and most have nothing.
  if (nearest.length === 0) return nearest;
  const found = new Set([start, ...nearest]);
  for (const node of found) if (node !== start) for (const neighbour of next(node)) found.add(neighbour);
  return [...found].slice(1);
}

/** For what a walk asks of each edge's target. Finding out means reading past all the other edges of that node. */
export function oncePerNode<Value>(find: (snapshot: Snapshot, node: NodeIndex) => Value) {
  const known = memoized(() => new Map<NodeIndex, Value>());
  return (snapshot: Snapshot, node: NodeIndex): Value => remembered(known(snapshot), node, () => find(snapshot, node));
}

const sources = (edges: GraphEdge[]): NodeIndex[] => edges.map(({ from }) => from);
const targets = (edges: GraphEdge[]): NodeIndex[] => edges.map(({ to }) => to);

/** The methods that `method` overrides or implements, at any distance. */
export const declarationsOf = (snapshot: Snapshot, method: NodeIndex): NodeIndex[] =>
  snapshot.label(method) === 'Constructor'
    ? []
    : closure(method, (node) => targets(snapshot.outgoing(node, OVERRIDING)));

export const overridersOf = oncePerNode((snapshot, method): readonly NodeIndex[] =>
  snapshot.label(method) === 'Constructor'
    ? []
    : closure(method, (node) => sources(snapshot.incoming(node, OVERRIDING))),
);

export const supertypesOf = (snapshot: Snapshot, type: NodeIndex): NodeIndex[] =>
  closure(type, (node) => targets(snapshot.outgoing(node, ['EXTENDS', 'IMPLEMENTS'])));

/** What a file declares, or the members of a type or object. */
export function membersOf(snapshot: Snapshot, node: NodeIndex): NodeIndex[] {
  if (snapshot.label(node) === 'File') {
    const declared = snapshot.nodesInFile(snapshot.node(node).filePath);
    return declared.filter((member) => member !== node && isSymbol(snapshot.label(member)));
  }
  return closure(node, (owner) => targets(snapshot.outgoing(owner, OWNING)));
}

const ownConstructors = (snapshot: Snapshot, type: NodeIndex): NodeIndex[] =>
  targets(snapshot.outgoing(type, ['HAS_METHOD'])).filter((member) => snapshot.label(member) === 'Constructor');

/** What runs when `type` is called: its own constructors, or else the nearest inherited ones. */
export const constructorsOf = oncePerNode((snapshot, type): readonly NodeIndex[] => {
  const bases = closure(type, (node) =>
    ownConstructors(snapshot, node).length > 0 ? [] : targets(snapshot.outgoing(node, ['EXTENDS'])),
  );
  return [type, ...bases].flatMap((owner) => ownConstructors(snapshot, owner));
});

/** The types whose call runs `node`: a constructor's owner, and the subtypes that inherit it. */
export function typesBuiltBy(snapshot: Snapshot, node: NodeIndex): NodeIndex[] {
  if (snapshot.label(node) !== 'Constructor') return [];
  const heirs = (type: NodeIndex) =>
    sources(snapshot.incoming(type, ['EXTENDS'])).filter((heir) => ownConstructors(snapshot, heir).length === 0);
  return sources(snapshot.incoming(node, ['HAS_METHOD'])).flatMap((owner) => [owner, ...closure(owner, heirs)]);
}

/** Uses that name something else but may run `node`: a method that it overrides, or a class that it constructs. */
export function indirectUses(snapshot: Snapshot, node: NodeIndex): GraphEdge[] {
  return [
    ...typesBuiltBy(snapshot, node).flatMap((type) => snapshot.incoming(type, ['CALLS'])),
    ...declarationsOf(snapshot, node).flatMap((declared) =>
      snapshot.incoming(declared, ['CALLS', 'USES', 'ACCESSES']).filter(dispatches),
    ),
  ];
}

/** The uses that hand a class on as a value. `Type.member` hands nothing on. */
export function handoversOf(snapshot: Snapshot, type: NodeIndex): GraphEdge[] {
  const values = snapshot.incoming(type, ['USES']).filter(({ reason }) => reason === 'value');
  const placesOf = ({ from, lines = [] }: GraphEdge) => lines.map((line) => `${snapshot.node(from).filePath}:${line}`);
  const members = values.length > 0 ? targets(snapshot.outgoing(type, OWNING)) : [];
  const reads = new Set(
    members.flatMap((member) => snapshot.incoming(member, ['CALLS', 'USES', 'ACCESSES'])).flatMap(placesOf),
  );
  return values.filter((edge) => placesOf(edge).some((place) => !reads.has(place)));
}
