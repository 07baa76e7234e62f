/**
 * The symbols that can be deleted. An agent acts on the list, so whatever may have a user is kept, with all that it
 * leads to: first the roots, then each kind of doubt until none keeps any more. What is left is listed.
 */
import {
  CONTRACT_LABELS,
  PROVIDING_EDGES,
  USING_EDGES,
  type NodeIndex,
  type NodeLabel,
  type Snapshot,
} from '@gitnexus/snapshot';
import { memoized } from '../../../base/memoized.js';
import { Version } from '../../../changes/version.js';
import type { GraphInput } from '../../../engine/build-graph.js';
import { DeclFlag } from '../../../facts/vocabulary.js';
import { gapsInUsesOf } from '../../../query/completeness.js';
import { declarationsOf, overridersOf } from '../../../query/relations.js';
import { conventionalUserOf } from '../../../query/unnamed-uses.js';
import type { RepoView } from '../../host.js';
import { symbolRow, type SymbolRow } from '../../shared/symbol-row.js';
import { Liveness } from './liveness.js';
import { programOf, type Declared, type Program } from './program.js';
import { libraryTest } from './published.js';
import { UnseenUsers } from './unseen-users.js';

export interface UnreachedSymbol extends SymbolRow {
  /** Its module or type offers it to others, and no code of the repository takes it. */
  exported?: true;
  /** Other places, as `path:line`, that must go with it: imports, unreached users, and what it overrides or is overridden by. */
  deleteWith?: string[];
}

export interface Unreached {
  /** Those that are not exported come first. A type stands for its members. */
  symbols: UnreachedSymbol[];
  /** How many more symbols have no proven use, and why each is not listed. */
  withheld: { unresolved: number; implicit: number; published: number; unindexed: number; behindExports: number };
}

const ROOT_LABELS = new Set<NodeLabel>(['File', ...CONTRACT_LABELS]);

/** Marked code is not the repository's to delete, and what it uses must stay. */
function isRoot(snapshot: Snapshot, index: NodeIndex): boolean {
  const { label, isTest, mark, isEntryPoint } = snapshot.node(index);
  return (
    ROOT_LABELS.has(label) ||
    Boolean(isTest || mark || isEntryPoint || conventionalUserOf(snapshot, index)) ||
    snapshot.outgoing(index, [...PROVIDING_EDGES, 'WRAPS']).length > 0
  );
}

/** Without declared types, any member of an object that was handed out can be called. */
const isPublic = ({ decl, node }: Declared): boolean =>
  decl.is(DeclFlag.Exported) ||
  (node.owner !== undefined &&
    decl.file.semantics.guessByName === true &&
    !decl.is(DeclFlag.Private) &&
    !/^[_#]/.test(decl.name));

/** What cannot stay without the symbol, at any distance. All of it is unreached too. */
function placesTiedTo({ snapshot, offers }: Program, { index, node }: Declared): string[] {
  const tied = new Set([index]);
  for (const one of tied) {
    const users = snapshot.incoming(one, USING_EDGES).map(({ from }) => from);
    for (const other of [...users, ...declarationsOf(snapshot, one), ...overridersOf(snapshot, one)]) tied.add(other);
  }
  const outside = [...tied]
    .map((other) => snapshot.node(other))
    .filter(
      ({ filePath, startLine }) => filePath !== node.filePath || startLine < node.startLine || startLine > node.endLine,
    );
  const declarations = outside.map(({ filePath, startLine }) => `${filePath}:${startLine}`);
  return [...new Set([...declarations, ...[...tied].flatMap((one) => offers.get(one) ?? [])])];
}

function describe(program: Program, symbol: Declared, isExported: boolean): UnreachedSymbol {
  const places = placesTiedTo(program, symbol);
  return {
    ...symbolRow(symbol.node),
    ...(isExported && { exported: true }),
    ...(places.length > 0 && { deleteWith: places }),
  };
}

export function findUnreached(view: RepoView, input: GraphInput): Unreached {
  const { snapshot } = view;
  const program = programOf(snapshot, new Version(input));
  const liveness = new Liveness(program);
  liveness.keep(Array.from({ length: snapshot.nodeCount }, (_, index) => index).filter((one) => isRoot(snapshot, one)));

  const gapsOf = memoized(({ index }: Declared) => gapsInUsesOf(view, [index]));
  const unseen = new UnseenUsers(program, (path) => view.readSource(path), liveness.open);
  const hasUnseenUser = memoized((symbol: Declared) => unseen.mayUse(symbol));
  const isInLibrary = libraryTest(view, input);
  const isOffered = (symbol: Declared): boolean =>
    (program.offers.has(symbol.index) || isPublic(symbol)) && liveness.isHeldAlive(symbol);

  const doubts = {
    unresolved: (symbol: Declared) => gapsOf(symbol).doubts.some(({ cause }) => cause !== 'unread'),
    implicit: (symbol: Declared) =>
      (liveness.isHeldAlive(symbol) || symbol.decl.decorators.length > 0) && hasUnseenUser(symbol),
    published: (symbol: Declared) =>
      (isOffered(symbol) || (/\b(?:protected|open)\b/.test(symbol.decl.signature) && liveness.isHeldAlive(symbol))) &&
      isInLibrary(symbol.decl.file),
    unindexed: (symbol: Declared) => gapsOf(symbol).doubts.length + gapsOf(symbol).files.length > 0,
  };
  const withheld = { unresolved: 0, implicit: 0, published: 0, unindexed: 0, behindExports: 0 };
  for (let left = Infinity; liveness.open.length < left;) {
    left = liveness.open.length;
    for (const reason of Object.keys(doubts) as (keyof typeof doubts)[])
      withheld[reason] += liveness.keepEach(doubts[reason]);
  }

  // What only an export leads to is listed once that export has gone.
  const exported = liveness.open.filter(isOffered);
  const openCount = liveness.open.length;
  while (liveness.keepEach((symbol) => isOffered(symbol) || doubts.implicit(symbol)) > 0);
  withheld.behindExports = openCount - liveness.open.length - exported.length;
  const unexported = liveness.open.filter((symbol) => liveness.isHeldAlive(symbol));
  return {
    symbols: [
      ...unexported.map((symbol) => describe(program, symbol, false)),
      ...exported.map((symbol) => describe(program, symbol, true)),
    ],
    withheld,
  };
}
