/** Whether a dependency may call a method: through a base class, or on an object that it was handed. */
import { splitWords, USING_EDGES, type NodeIndex, type Snapshot } from '@gitnexus/snapshot';
import { DeclFlag, DeclKind } from '../../../facts/vocabulary.js';
import { indirectUses } from '../../../query/relations.js';
import { unnamedUseOf } from '../../../query/unnamed-uses.js';
import { holderOf, type Decl } from '../../../semantic/index.js';
import { isCalledByBases, isSealed } from './foreign-bases.js';
import type { Declared, Program } from './program.js';

export const isPrivate = (decl: Decl): boolean => isSealed(decl) || decl.name.startsWith('_');

/** As in `func New() parser.Parser { return &mathParser{} }`: only the dependency knows which methods it wants. */
function isSeenAsForeign(snapshot: Snapshot, type: NodeIndex): boolean {
  return snapshot.incoming(type, USING_EDGES).some(({ from }) => {
    const { returnType, declaredType } = snapshot.node(from).properties ?? {};
    const [, name] = /^\(?\w+\.([A-Z]\w*)/.exec(String(returnType ?? declaredType)) ?? [];
    return name !== undefined && snapshot.findByName(name).every((node) => snapshot.label(node) !== 'Interface');
  });
}

/** A type whose methods our code never calls was made for someone else to call. */
function isCalledByUs(snapshot: Snapshot, type: NodeIndex): boolean {
  const isElsewhere = ({ from }: { from: NodeIndex }) =>
    !snapshot.isTest(from) && snapshot.incoming(from, ['HAS_METHOD'])[0]?.from !== type;
  return snapshot.outgoing(type, ['HAS_METHOD']).some(({ to: method }) => {
    const { label, name } = snapshot.node(method);
    const likely = splitWords(name).length > 1 ? snapshot.unresolved(name) : [];
    const uses = [...snapshot.incoming(method, USING_EDGES), ...indirectUses(snapshot, method), ...likely];
    return label !== 'Constructor' && uses.some(isElsewhere);
  });
}

function isCalledWhenHanded(
  snapshot: Snapshot,
  { index, decl, node, holder }: Declared,
  given: ReadonlySet<Decl>,
): boolean {
  const { semantics, language } = decl.file;
  if (holder === undefined || decl.is(DeclFlag.Abstract) || isPrivate(decl)) return false;
  const siblings = snapshot.outgoing(holder, ['HAS_METHOD']).map(({ to }) => snapshot.node(to));
  const isHidden = !node.isExported && (language.conventions.exportsByCase || siblings.some((one) => one.isExported));
  if (isHidden) return false;
  if (given.has(holderOf(decl)!)) return true;
  // Without declared types a protocol is only its methods' names, and those are short: `read`, `close`, `keys`.
  if (!language.conventions.hasNominalTypes && splitWords(node.name).length === 1) return true;
  if (semantics.structuralInterfaces && isSeenAsForeign(snapshot, holder)) return true;
  const isHanded =
    unnamedUseOf(snapshot, index) !== undefined ||
    (!decl.is(DeclFlag.Static) && snapshot.incoming(holder, USING_EDGES).length > 0);
  return isHanded && !isCalledByUs(snapshot, holder);
}

/** An outline shows no callbacks, and an object literal's method is handed on where it is written. */
const isForeignAnyway = (method: Decl): boolean =>
  method.file.semantics.linksByName !== undefined || holderOf(method)?.kind !== DeclKind.Type;

/** `given` are the types whose instances are arguments of a dependency's functions. */
export const hasForeignCaller = (program: Program, method: Declared, given: ReadonlySet<Decl>): boolean =>
  isCalledByBases(program, method.decl) ??
  (isForeignAnyway(method.decl) || isCalledWhenHanded(program.snapshot, method, given));
