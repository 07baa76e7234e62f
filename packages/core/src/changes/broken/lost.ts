/** Whether a name that meant one of the repository's symbols now means nothing. */
import type { GraphNode } from '@gitnexus/snapshot';
import { BindingFlag, DeclFlag, Op, ScopeKind } from '../../facts/vocabulary.js';
import { evaluate } from '../../link/evaluate.js';
import type { Family } from '../../link/family.js';
import { boundOf } from '../../link/generics.js';
import type { Binding, LinkedFile, Ref } from '../../link/model.js';
import { declsOf, hitsAt } from '../../link/targets.js';
import { alternatives, Kind, type Value } from '../../link/values.js';
import type { Version } from '../version.js';
import { bindingsOf } from './suspects.js';

/** The symbol or module that a reference is proven to mean. A prototype alone defines nothing. */
export function targetOf(version: Version, ref: Ref): { node: GraphNode; isPrototype: boolean } | undefined {
  for (const hit of hitsAt(ref)) {
    if (hit.uncertain) continue;
    for (const decl of declsOf(hit, ref.role)) {
      const node = version.nodeOf(decl);
      if (node) return { node, isPrototype: decl.is(DeclFlag.Forward) };
    }
    const module = hit.value?.kind === Kind.Module ? hit.value.file : undefined;
    if (module && !module.isLibrary) return { node: version.nodes[module.node]!, isPrototype: false };
  }
  return undefined;
}

export function isOurModule(value: Value): boolean {
  if (value.kind !== Kind.Module) return false;
  if (!value.namespace) return !value.file?.isLibrary;
  return [...value.namespace.table.byName.values()].some((bindings) => bindings.some(({ file }) => !file.isLibrary));
}

/** What is no longer in the repository looks external, like the name that an import now takes from a dependency. */
function wasOurs(path: string, user: LinkedFile, old: Family | undefined): boolean {
  const module = path.slice(0, Math.max(0, path.lastIndexOf('.')));
  if (!old || !module) return false;
  const targets = [{ namespace: module }, old.resolver(user.language).resolve(module, user.path)];
  return targets.some((target) => isOurModule(old.module(target)));
}

/** The names of the repository's types that a value may have. */
export function ourTypes(value: Value): string[] {
  return alternatives(value).flatMap((one) => {
    if (one.kind === Kind.Type) return ourTypes(one.of);
    if (one.kind === Kind.Parameter) return ourTypes(boundOf(one.binding));
    return one.kind === Kind.Instance && !one.decl.file.isLibrary ? [one.decl.name] : [];
  });
}

export const receiverOf = ({ file, expr }: Ref): Value | undefined =>
  file.facts.op(expr) === Op.Member ? evaluate(file, file.facts.a(expr)) : undefined;

/**
 * `missing`: nothing declares it. `inherited`: a foreign supertype may. `untyped`: its receiver's type is not known.
 * `builtin`: the language has one of that name.
 */
export type Absence = 'missing' | 'inherited' | 'untyped' | 'builtin';

/** Nothing if it is found. */
export function absenceOf(ref: Ref, old: Family | undefined): Absence | undefined {
  const { file, name } = ref;
  const values = hitsAt(ref).map(({ value }) => value);
  if (values.some((value) => value?.kind !== Kind.Unknown && value?.kind !== Kind.External)) return undefined;
  const paths = values.flatMap((value) => (value?.kind === Kind.External ? value.path : []));
  const receiver = receiverOf(ref);
  if (receiver && ourTypes(receiver).length > 0) {
    const isOpen = paths.length > 0 || alternatives(receiver).some(({ kind }) => kind === Kind.Unknown);
    return isOpen ? 'inherited' : 'missing';
  }
  if (paths.length === 0) return receiver && receiver.kind !== Kind.Module ? 'untyped' : 'missing';
  // `import lodash from 'lodash'` gives the same path as no declaration at all. A field or a local does not.
  const mayImport = (binding: Binding): boolean =>
    binding.name === name && (binding.is(BindingFlag.Alias) || file.scopeKind(binding.scope) === ScopeKind.Module);
  const isUndeclared = (path: string): boolean => path === name && !bindingsOf(file).some(mayImport);
  if (!receiver && paths.every(isUndeclared) && file.family.resolver(file.language).global?.(name, file.path))
    return 'builtin';
  return paths.every((path) => wasOurs(path, file, old) || (!receiver && isUndeclared(path))) ? 'missing' : undefined;
}
