/** Which of a type's extensions apply to one of its instances. See `Semantics.extensionOverloads`. */
import { DeclFlag, DeclKind } from '../facts/vocabulary.js';
import { evaluateType } from './evaluate.js';
import { boundOf } from './generics.js';
import { descendsFrom, supertypesAt } from './lineage.js';
import type { Binding, Decl } from './rows.js';
import { agreement } from './signatures.js';
import { instance, Kind, type Env, type Value } from './values.js';

/** False where a type surely lacks the trait of ours that a type parameter asks for. */
function meetsBound(actual: Value | undefined, wanted: Value): boolean {
  const bound = wanted.kind === Kind.Parameter ? boundOf(wanted.binding) : undefined;
  if (bound?.kind !== Kind.Instance || bound.decl.file.isLibrary || actual?.kind !== Kind.Instance) return true;
  return descendsFrom(actual.decl, bound.decl);
}

function applies(part: Decl | undefined, type: Decl, env: Env): boolean {
  const target = part?.kind === DeclKind.Extension && env.size > 0 ? evaluateType(part.file, part.type) : undefined;
  // A library's own extensions name a pattern to infer from, which any subtype matches.
  if (target?.kind !== Kind.Instance || part!.file.isLibrary) return true;
  if (type.file.isLibrary && ![...target.env].every(([key, wanted]) => meetsBound(env.get(key), wanted))) return false;
  return agreement(target, instance(type, env)) >= 0;
}

export function applicable(bindings: readonly Binding[], type: Decl, env: Env): readonly Binding[] {
  // A lone method of ours is what the call means, even if its receiver's type arguments were misjudged.
  if (bindings.length < 2 && !type.file.isLibrary) return bindings;
  const suited = bindings.filter(({ file, scope }) => applies(file.scopeDecl(scope), type, env));
  const inherent = suited.filter(({ decl }) => decl?.is(DeclFlag.Private) || decl?.parent === type);
  return inherent.length > 0 ? inherent : suited;
}

/** A library type has one of our traits only with the type arguments that it was implemented for. */
export function inheritsFrom(type: Decl, env: Env, ancestor: Decl): boolean {
  if (!type.file.isLibrary || ancestor.file.isLibrary) return true;
  const supplies = (part: Decl): boolean =>
    part.supertypes
      .flatMap((expr) => supertypesAt(part, expr))
      .some((base) => base.kind === Kind.Instance && descendsFrom(base.decl, ancestor));
  return type.whole.some((part) => supplies(part) && applies(part, type, env));
}
