/** The ways to a declaration that no reference shows: the language's own calls, decorators and foreign supertypes. */
import { Reach, wordOf } from '@gitnexus/snapshot';
import type { ExprId } from '../facts/file-facts.js';
import { DeclFlag, DeclKind, Op, ScopeKind, Space } from '../facts/vocabulary.js';
import { lineageOf } from './lineage.js';
import type { LinkedFile } from './linked-file.js';
import type { Decl } from './rows.js';
import { memberTable } from './table.js';

function lastName(file: LinkedFile, expr: ExprId): string {
  const { facts } = file;
  const op = facts.op(expr);
  if (op === Op.Call || op === Op.New || op === Op.Apply) return lastName(file, facts.a(expr));
  return op === Op.Name ? facts.string(facts.a(expr)) : op === Op.Member ? facts.string(facts.b(expr)) : '';
}

export const decoratorNames = ({ file, decorators }: Decl): string[] => decorators.map((expr) => lastName(file, expr));

const isType = (decl: Decl | undefined): decl is Decl =>
  decl?.kind === DeclKind.Type || decl?.kind === DeclKind.Extension;

/** Whether code outside the repository may know a member of this name, or the type itself. */
function hasForeignBase(type: Decl, name: string): boolean {
  const { ancestors, externals, isIncomplete } = lineageOf(type.canonical);
  // A library's outline lists only some of a type's members.
  const mayDeclare = (base: Decl): boolean =>
    base.name !== base.file.semantics.rootType || memberTable(base).find(name, Space.Any).length > 0;
  return isIncomplete || externals.length > 0 || ancestors.some(({ decl }) => decl.file.isLibrary && mayDeclare(decl));
}

/** It says that it overrides something, and no type of ours declares that. */
function overridesForeign(method: Decl, owner: Decl): boolean {
  const { name, signature, file, parameters } = method;
  const key = file.semantics.overloading ? `${name}/${parameters.length}` : name;
  const saysSo =
    /\boverride\b/.test(signature) ||
    decoratorNames(method).some((decorator) => /^override$/i.test(decorator)) ||
    file.language.conventions.inheritedHooks?.test(key) ||
    (owner.kind === DeclKind.Extension && owner.supertypes.length > 0);
  const isOurs = ({ decl }: { decl: Decl }): boolean =>
    !decl.file.isLibrary && memberTable(decl).spelled(name) !== undefined;
  return Boolean(saysSo) && !lineageOf(owner.canonical).ancestors.some(isOurs);
}

function isCalledByLanguage({ name, file, parent, label, signature }: Decl): boolean {
  if (label === 'Constructor') return false;
  if (!wordOf(name) || name.startsWith('~') || /\boperator\b/.test(signature.split('(')[0]!)) return true;
  const { hooks, implicitContracts } = file.language.conventions;
  if (!parent) return name.startsWith('__') && hooks?.test(name) === true;
  return isType(parent) && (hooks?.test(name) === true || implicitContracts?.test(name) === true);
}

/** `return function next() {}` or `socket.onopen = () => {}`: it has a name, but is handed on where it is written. */
function isHandedOn({ parent, binding, outer, label }: Decl): boolean {
  if (parent?.kind === DeclKind.Shape) return true;
  return (label === 'Function' || parent?.kind === DeclKind.Function) && binding?.scope !== outer;
}

/** Who may run or read it without writing its name. */
export function unnamedReachOf(decl: Decl): Reach {
  const { kind, parent, file, name, label } = decl;
  const isFunction = kind === DeclKind.Function;
  // An outline shows neither callbacks nor what is public.
  let reach = file.semantics.linksByName ? Reach.Foreign : Reach.None;
  if (decoratorNames(decl).some((decorator) => !file.language.conventions.inertDecorators?.test(decorator)))
    reach |= Reach.Decorated;
  if (isFunction && isCalledByLanguage(decl)) reach |= Reach.Implicit;
  if (isFunction && isHandedOn(decl)) reach |= Reach.Foreign;
  if (!parent && decl.is(DeclFlag.Exported) && file.language.conventions.frameworkFiles?.test(file.path))
    reach |= Reach.Foreign;
  if (kind === DeclKind.Type && label !== 'Interface' && hasForeignBase(decl, '')) reach |= Reach.Foreign;
  const isInherited = isType(parent) && label !== 'Constructor' && !decl.is(DeclFlag.Static);
  if (isInherited && hasForeignBase(parent, name))
    reach |= isFunction && overridesForeign(decl, parent) ? Reach.Implicit : Reach.Foreign;
  return reach;
}

/** In which forms its name can be written. */
function writtenReachOf(decl: Decl): Reach {
  const { kind, file, label } = decl;
  const { hiddenFromStrings, hasPrivateModules } = file.language.conventions;
  const scope = file.scopeKind(decl.binding?.scope ?? decl.outer);
  const isMember = scope === ScopeKind.Type;
  const isNominal = kind === DeclKind.Type || kind === DeclKind.Alias;
  let reach = isMember ? Reach.Member : Reach.None;
  if (isMember && (file.semantics.implicitMembers || file.semantics.callableFiles)) reach |= Reach.InScope;
  // A constant may be written in a type, as in `typeof LIMIT`.
  if (isNominal || !isMember) reach |= Reach.Type;
  if (!isMember && hasPrivateModules && !decl.is(DeclFlag.Exported) && file.facts.imports.count > 0)
    reach |= Reach.NeverMember;
  const isErased = label === 'Interface' || label === 'TypeAlias';
  if (hiddenFromStrings === 'top-level' ? !isMember : hiddenFromStrings && isErased) reach |= Reach.NeverString;
  return reach;
}

export const reachOf = (decl: Decl): Reach => unnamedReachOf(decl) | writtenReachOf(decl);

/** Whether it is run without being named: as a value, by a foreign supertype or by the language itself. */
export const isCalledUnnamed = (decl: Decl): boolean =>
  decl.kind === DeclKind.Function && (unnamedReachOf(decl) & ~Reach.Decorated) !== 0;

/** Whether code that the graph does not hold may run it. Any decorator runs with it, inert or not. */
export const mayRunImplicitly = (decl: Decl): boolean => decl.decorators.length > 0 || isCalledUnnamed(decl);
