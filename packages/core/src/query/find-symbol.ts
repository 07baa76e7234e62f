import type { GraphNode, NodeIndex, Snapshot } from '@gitnexus/snapshot';
import { baseName } from '../base/paths.js';
import { bestOf } from '../base/preference.js';
import { withoutTwins } from './contracts.js';
import type { SnapshotView } from './view.js';
import { isSymbol, OWNING, supertypesOf } from './relations.js';
import { splitQualified, suggestNames } from './symbol-names.js';

export interface SymbolRequest {
  uid?: string;
  /** A name, `Class.method`, `module.function` or a file's path. */
  name?: string;
  filePath?: string;
  kind?: string;
}

export type SymbolMatch =
  | { status: 'found'; symbol: NodeIndex }
  | { status: 'ambiguous'; matches: NodeIndex[] }
  | { status: 'not_found'; error: string; suggestions: string[] };

const MAX_LISTED = 5;

/** A path as the index spells it. */
function repoRelative({ path: root }: SnapshotView, path: string): string {
  const slashed = path.replaceAll('\\', '/');
  const prefix = root === undefined ? './' : `${root.replaceAll('\\', '/')}/`;
  return (slashed.startsWith(prefix) ? slashed.slice(prefix.length) : slashed).replace(/^\.\//, '');
}

function bestNodes(snapshot: Snapshot, symbols: NodeIndex[], tests: ((node: GraphNode) => boolean)[]): NodeIndex[] {
  const indexes = new Map(symbols.map((symbol) => [snapshot.node(symbol), symbol]));
  return bestOf([...indexes.keys()], tests, undefined).map((node) => indexes.get(node)!);
}

const named = (snapshot: Snapshot, name: string): NodeIndex[] =>
  snapshot.findByName(name).filter((node) => isSymbol(snapshot.label(node)));

function filesAt(snapshot: Snapshot, path: string): NodeIndex[] {
  const sameName = named(snapshot, baseName(path));
  return bestNodes(
    snapshot,
    sameName.filter((node) => snapshot.label(node) === 'File'),
    [({ filePath }) => filePath === path, ({ filePath }) => filePath.endsWith(`/${path}`)],
  );
}

/** `src/db/models.py`'s `Model.save` is `src.db.models.Model`. */
function containerOf({ id, label, filePath, owner, properties }: GraphNode): string[] {
  // A contract's uid holds no path. Its key has its package.
  if (owner && typeof properties?.key === 'string') return [...properties.key.split('.').slice(0, -2), owner];
  const qualified = id.slice(`${label}:${filePath}:`.length).replace(/[#@][\d:]+$/, '');
  const owners = splitQualified(qualified).slice(0, -1);
  return [...filePath.replace(/\.[^./]+$/, '').split('/'), ...(owners.length === 0 && owner ? [owner] : owners)];
}

/** A package re-exports what its modules declare, so a qualifier may leave out parts of the path. */
function holdsInOrder(parts: string[], wanted: string[]): boolean {
  return parts.reduce((found, part) => (part === wanted[found] ? found + 1 : found), 0) === wanted.length;
}

function inherited(snapshot: Snapshot, owner: string, members: NodeIndex[]): NodeIndex[] {
  const types = named(snapshot, owner).filter((type) => snapshot.node(type).name === owner);
  const wanted = new Set(members);
  const declaredBy = (type: NodeIndex) =>
    snapshot.outgoing(type, OWNING).flatMap(({ to }) => (wanted.has(to) ? [to] : []));
  // A model has the columns of its table.
  const tablesOf = (type: NodeIndex) =>
    snapshot.outgoing(type, ['QUERIES']).flatMap(({ to, reason }) => (reason === 'model' ? to : []));
  const nearest = (type: NodeIndex) =>
    [...supertypesOf(snapshot, type), ...tablesOf(type)].map(declaredBy).find((found) => found.length > 0) ?? [];
  return [...new Set(types.flatMap(nearest))];
}

function qualifiedBy(snapshot: Snapshot, name: string): NodeIndex[] {
  const qualifier = splitQualified(name);
  const member = qualifier.pop();
  const owner = qualifier.at(-1);
  if (!member || !owner) return [];
  const members = named(snapshot, member);
  const declared = bestNodes(snapshot, members, [
    (node) => node.owner === owner && holdsInOrder(containerOf(node), qualifier),
    (node) => containerOf(node).at(-1) === owner && holdsInOrder(containerOf(node), qualifier),
    (node) => !node.owner && holdsInOrder(containerOf(node), qualifier),
    (node) => qualifier.length === 1 && node.owner?.toLowerCase() === owner.toLowerCase(),
  ]);
  return declared.length > 0 ? declared : inherited(snapshot, owner, members);
}

function matchesOf(view: SnapshotView, name: string): NodeIndex[] {
  const { snapshot } = view;
  const byId = snapshot.findById(name);
  if (byId !== undefined && isSymbol(snapshot.label(byId))) return [byId];
  const searches = [
    () => named(snapshot, name),
    () => filesAt(snapshot, repoRelative(view, name)),
    () => named(snapshot, name.replace(/\(\)$/, '')),
    () => qualifiedBy(snapshot, name.replace(/\(\)$/, '')),
  ];
  for (const search of searches) {
    const found = search();
    if (found.length > 0) return found;
  }
  return [];
}

function narrowed(view: SnapshotView, matches: NodeIndex[], { name = '', filePath, kind }: SymbolRequest): NodeIndex[] {
  const { snapshot } = view;
  let left = kind ? matches.filter((node) => snapshot.label(node).toLowerCase() === kind.toLowerCase()) : matches;
  if (filePath) {
    const path = repoRelative(view, filePath);
    left = bestNodes(snapshot, left, [
      (node) => node.filePath === path,
      (node) => node.filePath.endsWith(`/${path}`),
      (node) => node.filePath.includes(path),
    ]);
  }
  // In Java and its kin a constructor bears its class's name; whoever types that name means the class.
  const isCode = (node: GraphNode) => node.label !== 'Section' && node.owner !== name;
  const isSpeltSo = (node: GraphNode) => node.name === name || node.name === splitQualified(name).at(-1);
  return bestNodes(snapshot, left, [(node) => isSpeltSo(node) && isCode(node), isSpeltSo, isCode, () => true]);
}

const idsOf = (snapshot: Snapshot, symbols: NodeIndex[]): string[] =>
  symbols.slice(0, MAX_LISTED).map((symbol) => snapshot.node(symbol).id);

/** The symbols or files that a name may mean. Unlike `findSymbol`, it is quick when there is none. */
export const bearersOf = (view: SnapshotView, name: string): NodeIndex[] =>
  narrowed(view, matchesOf(view, name), { name });

function notFound(error: string, suggestions: string[]): SymbolMatch {
  const advice = suggestions.length > 0 ? `Did you mean ${suggestions[0]}?` : 'Search for it with query.';
  return { status: 'not_found', error: `${error} ${advice}`, suggestions };
}

function findByUid(view: SnapshotView, uid: string): SymbolMatch {
  const symbol = view.snapshot.findById(uid);
  if (symbol !== undefined) return { status: 'found', symbol };
  // A uid goes out of date when its symbol moves or gains a parameter.
  const name = uid.replace(/[#@][\d:]+$/, '').replace(/^.*:/, '');
  const namesakes = matchesOf(view, name);
  const inSameFile = (node: GraphNode) => uid.includes(`:${node.filePath}:`);
  const suggestions = idsOf(view.snapshot, bestNodes(view.snapshot, namesakes, [inSameFile, () => true]));
  return notFound(`Symbol with uid '${uid}' not found.`, suggestions);
}

/** Finds the one symbol or file that a caller means. It never picks among equals. */
export function findSymbol(view: SnapshotView, request: SymbolRequest): SymbolMatch {
  if (request.uid) return findByUid(view, request.uid);
  const name = request.name?.trim() ?? '';
  const all = matchesOf(view, name);
  if (all.length === 0) {
    const skipped = view.snapshot.coverage().skipped.find(({ path }) => path === repoRelative(view, name));
    if (skipped) return notFound(`File '${name}' not found in the index: it was skipped (${skipped.reason}).`, []);
    return notFound(`Symbol '${name}' not found.`, suggestNames(view.snapshot, name));
  }
  const matches = withoutTwins(view.snapshot, narrowed(view, all, { ...request, name }));
  if (matches.length === 0) {
    const wanted = [request.kind && `as a ${request.kind}`, request.filePath && `in '${request.filePath}'`];
    return notFound(`Symbol '${name}' not found ${wanted.filter(Boolean).join(' ')}.`, idsOf(view.snapshot, all));
  }
  return matches.length === 1 ? { status: 'found', symbol: matches[0]! } : { status: 'ambiguous', matches };
}
