/** Links the outline tier, which has no scopes or types. Every edge is a guess from a name and from where it stands. */
import { isDistinctive, type GraphEdge, type UnresolvedSite } from '@gitnexus/snapshot';
import { baseName, folderOf } from '../base/paths.js';
import { bestOf } from '../base/preference.js';
import { DeclKind, Op, Role } from '../facts/vocabulary.js';
import { BY_NAME, EdgeSet } from './edge-set.js';
import { importsOf } from './imports.js';
import type { CallSites } from './link-file.js';
import type { LinkedFile } from './linked-file.js';
import type { Decl, Ref } from './rows.js';
import { isNode, ownerOf, qualifiedName } from './nodes.js';
import { sourceOf } from './references.js';

const SELF = /^(?:self|this|private)$/;

interface Use {
  ref: Ref;
  /** What is written before the name, if anything. */
  qualifier: string | undefined;
  imported: ReadonlySet<LinkedFile>;
}

type Test = (decl: Decl, use: Use) => boolean;

const stemOf = ({ path }: LinkedFile): string => baseName(path).replace(/\.\w+$/, '');
const isUnlikelyForeign = ({ name }: Decl): boolean => isDistinctive(name) || /\w-\w/.test(name);
const isOwned = (decl: Decl): boolean => ownerOf(decl) !== undefined;
/** A type's owner may be only its namespace. */
const isFree = ({ parent, kind }: Decl): boolean => !parent || (kind === DeclKind.Type && !parent.label);
const isMember = ({ parent }: Decl): boolean => parent?.kind === DeclKind.Type && parent.label !== undefined;
const seesAll = ({ ref }: Use): boolean => ref.file.semantics.linksByName === 'all';
const folded = (name: string, { semantics }: LinkedFile): string => (semantics.caseless ? name.toLowerCase() : name);

const isInFile: Test = (decl, { ref }) => decl.file === ref.file;
const isImported: Test = (decl, { imported }) => imported.has(decl.file);
const isInFolder: Test = (decl, { ref }) => folderOf(decl.file.path) === folderOf(ref.file.path);
/** The nearest first. */
const NEAR = [isInFile, isImported, isInFolder];
const NEARNESS = [...NEAR, () => true];

const isEnclosing: Test = ({ parent }, { ref }) => {
  for (let outer = ref.within; outer; outer = outer.parent) if (outer === parent) return true;
  return false;
};

const isNearMethod: Test = (decl, use) =>
  isOwned(decl) &&
  decl.kind === DeclKind.Function &&
  isUnlikelyForeign(decl) &&
  NEAR.some((isNear) => isNear(decl, use));

/** For each way to write a use, the tests that a declaration may pass to be meant, the likeliest first. */
const READINGS = {
  inFolder: [(decl, use) => ownerOf(decl)?.name === use.qualifier && isInFolder(decl, use)],
  bare: [
    isEnclosing,
    (decl, use) => isFree(decl) && (isInFile(decl, use) || isImported(decl, use)),
    (decl, use) => isMember(decl) && seesAll(use) && isImported(decl, use),
    (decl, use) => (isFree(decl) || (isMember(decl) && seesAll(use))) && isUnlikelyForeign(decl),
    (decl, use) => isFree(decl) && seesAll(use),
  ],
  onSelf: [
    isEnclosing,
    (decl, use) => isOwned(decl) && isInFile(decl, use) && use.ref.role === Role.Call,
    isNearMethod,
  ],
  qualified: [
    (decl, { qualifier, ref: { file } }) =>
      isOwned(decl) && folded(`.${qualifiedName(decl.parent!)}`, file).endsWith(folded(`.${qualifier}`, file)),
    (decl, use) => stemOf(decl.file) === use.qualifier && isImported(decl, use) && !decl.parent?.label,
    // A capital names a type or module, which is not ours. A lone one is more likely a variable.
    (decl, use) => !/^[A-Z]./.test(use.qualifier!) && use.ref.role === Role.Call && isNearMethod(decl, use),
  ],
} satisfies Record<string, Test[]>;

function readingsOf({ ref, qualifier }: Use): Test[] {
  if (ref.file.semantics.linksByName === 'folder') return READINGS.inFolder;
  if (qualifier === undefined) return READINGS.bare;
  return SELF.test(folded(qualifier, ref.file)) ? READINGS.onSelf : READINGS.qualified;
}

/** Overloads are all meant. Where rivals are left, none is. */
function meantBy(ref: Ref, namesakes: readonly Decl[], imported: ReadonlySet<LinkedFile>): readonly Decl[] {
  const { facts } = ref.file;
  const qualifier = facts.op(ref.expr) === Op.Member ? facts.string(facts.a(facts.a(ref.expr))) : undefined;
  const use = { ref, qualifier, imported };
  const near = bestOf(bestOf(namesakes, readingsOf(use), use), NEARNESS, use);
  return new Set(near.map((decl) => `${decl.file.path} ${qualifiedName(decl)}`)).size === 1 ? near : [];
}

export function linkByName(file: LinkedFile, unresolved: UnresolvedSite[], callSites: CallSites): GraphEdge[] {
  const { family, semantics } = file;
  const edges = new EdgeSet();
  const imported = new Set<LinkedFile>();
  for (const { target, line } of importsOf(file)) {
    imported.add(target);
    edges.add('IMPORTS', file.node, target.node, BY_NAME, 'name', line);
  }
  for (const ref of file.refs()) {
    const { name, line } = ref;
    const [from, isCall] = [sourceOf(ref), ref.role === Role.Call];
    const namesakes = (semantics.caseless ? family.symbolsInAnyCase(name) : family.symbolsNamed(name)).filter(
      (decl) => isNode(decl) && (file.isTest || !decl.file.isTest),
    );
    const meant = namesakes.length > 0 ? meantBy(ref, namesakes, imported) : [];
    for (const { node } of meant)
      if (isCall || node !== from) edges.add(isCall ? 'CALLS' : 'USES', from, node, BY_NAME, 'name', line);
    if (!isCall) continue;
    callSites[meant.length > 0 ? 'resolved' : namesakes.length > 0 ? 'unresolved' : 'external']++;
    if (meant.length > 0) continue;
    for (const declared of new Set(namesakes.map((decl) => decl.name)))
      unresolved.push({ name: declared, from, line, cause: 'name', isCall, family: family.name });
  }
  return edges.list;
}
