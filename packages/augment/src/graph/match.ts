// Which symbols a search or a read is about. A weak match is none: context costs the agent tokens and attention.
import type { GraphNode, NodeIndex, NodeLabel, Snapshot } from '@gitnexus/snapshot';
import { debug } from '../debug.js';
import { isCompound, type Term } from '../terms.js';

export interface Match {
  index: NodeIndex;
  node: GraphNode;
}

const NOT_SYMBOLS: NodeLabel[] = ['File', 'Folder', 'Community', 'Process', 'Section', 'BasicBlock', 'Impl'];
const DATA: NodeLabel[] = ['Property', 'Variable', 'Const', 'Static', 'Namespace', 'Module'];
const USES = ['CALLS', 'USES', 'EXTENDS', 'IMPLEMENTS'] as const;

/** With more definitions than these, the name does not say which is meant. */
const MAX_DEFINITIONS = { code: 12, word: 3 };
const MAX_CANDIDATES = 400;
const PARTIAL_HITS = 12;
const MAX_FILE_SYMBOLS = 150;

const load = (snapshot: Snapshot, indexes: NodeIndex[]): Match[] =>
  indexes.map((index) => ({ index, node: snapshot.node(index) }));

/** Keeps the matches that pass, if any does. */
function prefer<T>(matches: T[], test: (match: T) => boolean): T[] {
  const passing = matches.filter(test);
  return passing.length > 0 ? passing : matches;
}

const isUnder = (path: string, scope: string): boolean => scope === '' || `${path}/`.startsWith(`${scope}/`);

function isQualifiedBy({ owner, filePath }: GraphNode, qualifier: string): boolean {
  const lower = qualifier.toLowerCase();
  return owner ? owner.toLowerCase() === lower : filePath.toLowerCase().split(/[/.]/).slice(-3, -1).includes(lower);
}

function exactMatches(snapshot: Snapshot, { name, qualifier, isCode }: Term, scopes: string[]): Match[] | undefined {
  const symbols = snapshot.findByName(name).filter((index) => !NOT_SYMBOLS.includes(snapshot.label(index)));
  if (symbols.length === 0) return undefined;
  const candidates = prefer(symbols, (index) => !snapshot.isTest(index));
  if (candidates.length > MAX_CANDIDATES) return debug(`"${name}" is too common a name`) ?? [];

  let matches = load(snapshot, candidates);
  matches = isCompound(name)
    ? prefer(matches, ({ node }) => node.name === name)
    : matches.filter(({ node }) => node.name === name);
  if (qualifier) {
    const owned = matches.filter(({ node }) => isQualifiedBy(node, qualifier));
    // `JSON.parse` and `console.log` are not our `parse` and `log`.
    if (owned.length > 0 || !isCompound(name)) matches = owned;
  }
  const isWord = !isCode && !qualifier;
  if (isWord) matches = matches.filter(({ node }) => !DATA.includes(node.label) && !node.isTest);
  matches = prefer(matches, ({ node }) => scopes.some((scope) => isUnder(node.filePath, scope)));
  matches = prefer(matches, ({ node }) => node.label !== 'Constructor' && !DATA.includes(node.label));
  if (matches.length > MAX_DEFINITIONS[isWord ? 'word' : 'code'])
    return debug(`"${name}" has ${matches.length} definitions`) ?? [];
  if (matches.length === 1 && !isWord) return matches;

  return matches
    .map((match) => ({ match, uses: snapshot.incoming(match.index, USES).length }))
    .filter(({ uses }) => uses > 0 || !isWord)
    .sort((a, b) => b.uses - a.uses)
    .map(({ match }) => match);
}

/** The best symbols whose name has `name` in it, and which a text search would therefore find. */
export function partialMatches(snapshot: Snapshot, name: string): Match[] {
  const hits = snapshot.search(name, PARTIAL_HITS).hits.map(({ node }) => node);
  return load(snapshot, hits).filter(
    ({ node }) =>
      !NOT_SYMBOLS.includes(node.label) && !node.isTest && node.name.toLowerCase().includes(name.toLowerCase()),
  );
}

/** Every term gets its best match before any gets a second. */
export function matchTerms(snapshot: Snapshot, terms: Term[], scopes: string[], allowPartial: boolean): Match[] {
  const exact = terms.map((term) => exactMatches(snapshot, term, scopes));
  const ranked = exact.flatMap((matches = []) => matches.map((match, rank) => ({ match, rank })));
  if (ranked.length > 0) return ranked.sort((a, b) => a.rank - b.rank).map(({ match }) => match);

  const unknown = terms.find(({ name }, at) => allowPartial && !exact[at] && isCompound(name));
  const partial = unknown ? partialMatches(snapshot, unknown.name) : [];
  return partial.length < PARTIAL_HITS ? partial : [];
}

/** The symbols in those lines of a file that other files use most. */
export function matchFile(snapshot: Snapshot, path: string, startLine = 1, endLine = Infinity): Match[] {
  const all = snapshot.nodesInFile(path);
  const inFile = new Set(all);
  const symbols = all.filter(
    (index) => !NOT_SYMBOLS.includes(snapshot.label(index)) && snapshot.label(index) !== 'Property',
  );
  const isWhole = startLine === 1 && endLine === Infinity;
  const shown = symbols.filter((index) => {
    const node = isWhole ? undefined : snapshot.node(index);
    return !node || (node.startLine <= endLine && node.endLine >= startLine);
  });
  const used = shown
    .slice(0, MAX_FILE_SYMBOLS)
    .map((index) => {
      const users = snapshot.incoming(index, USES).filter(({ from }) => !inFile.has(from));
      return { index, weight: users.reduce((sum, { from }) => sum + (snapshot.isTest(from) ? 0.1 : 1), 0) };
    })
    .filter(({ weight }) => weight > 0)
    .sort((a, b) => b.weight - a.weight);
  return load(
    snapshot,
    used.map(({ index }) => index),
  );
}
