/** Functions that are called as members of a type, but found by scope. */
import { isDistinctive } from '@gitnexus/snapshot';
import { DeclFlag, ScopeKind, Space } from '../facts/vocabulary.js';
import { evaluateType } from './evaluate.js';
import { fit, Fit } from './fit.js';
import { infer } from './generics.js';
import { findImplicitlyImported } from './implicit-imports.js';
import { findDeclaredMember } from './members.js';
import { FILE_SCOPE, type LinkedFile } from './linked-file.js';
import type { Binding, Decl } from './rows.js';
import { findInModule, findThroughWildcards } from './modules.js';
import { hitsOf, namespaceAt, preludeOf, selfOf } from './names.js';
import { scopeTable } from './table.js';
import { Kind, memberHit, type Hit, type Member, type Value } from './values.js';

const subjectOf = (value: Value, { semantics }: LinkedFile): Value =>
  semantics.staticExtensions && value.kind === Kind.Type ? value.of : value;

/** A dependency's name may be of a type or of a value. */
function isOnItsSide(extension: Decl, value: Value): boolean {
  if (!extension.file.semantics.staticExtensions || value.kind === Kind.External) return true;
  return (extension.is(DeclFlag.Static) && !extension.is(DeclFlag.ExplicitSelf)) === (value.kind === Kind.Type);
}

/** Nothing can be known of a dependency's types, but an extension of one of ours needs a receiver that is of it. */
export function extensionHit(extensions: readonly Member[], value: Value, user: LinkedFile): Hit {
  const { file, decl } = extensions[0]!.binding;
  const extended = evaluateType(file, decl!.receiver);
  const uncertain = extended.kind === Kind.Instance && fit(extended, subjectOf(value, user), user) < Fit.Converts;
  return { ...memberHit(extensions, value), uncertain };
}

/** Where no receiver's type shows that an extension of ours is meant, its name has to: `size` is any type's member. */
export function isCommonplace({ name, decl, file }: Binding): boolean {
  if (!decl?.receiver || file.isLibrary) return false;
  const extended = evaluateType(file, decl.receiver);
  const type = extended.kind === Kind.Instance ? extended.decl : undefined;
  if (extended.kind === Kind.Parameter || (type && type.name === file.semantics.rootType)) return false;
  return file.family.libraryNames.has(name) || (type !== undefined && !type.file.isLibrary && !isDistinctive(name));
}

/** The extension functions of that name that the file can see and whose receiver `value` may be. */
export function findExtensions(value: Value, name: string, user: LinkedFile): Member[] {
  const hits: Hit[] = [];
  user.readWhole();
  for (let scope = FILE_SCOPE; scope <= user.facts.scopes.count; scope++) {
    if (user.scopeKind(scope) === ScopeKind.Block || user.scopeKind(scope) === ScopeKind.Function) continue;
    const owner = user.scopeDecl(scope);
    if (owner) hits.push(...findDeclaredMember(selfOf(owner), name, Space.Extension, user));
    const table = scopeTable(user, scope);
    const namespace = namespaceAt(user, scope);
    hits.push(...hitsOf(table.find(name, Space.Extension), Space.Extension));
    if (namespace) hits.push(...findInModule(namespace.module, name, Space.Extension, user));
    hits.push(...findThroughWildcards(table.wildcards, name, Space.Extension, user));
  }
  hits.push(...findImplicitlyImported(user, name, Space.Extension));
  for (const module of [user.family.root.module, ...preludeOf(user)]) {
    if (module.kind === Kind.Module) hits.push(...findInModule(module, name, Space.Extension, user));
  }

  const bindings = new Set(hits.flatMap(({ members }) => members.map(({ binding }) => binding)));
  const scored = [...bindings].map((binding) => {
    const { decl, file } = binding;
    const applies = decl?.receiver && isOnItsSide(decl, value);
    const score = applies ? fit(evaluateType(file, decl.receiver), subjectOf(value, user), user) : Fit.No;
    return { binding, score: score > Fit.No && score < Fit.Converts && isCommonplace(binding) ? Fit.No : score };
  });
  const best = Math.max(Fit.Unlikely, ...scored.map(({ score }) => score));
  return scored
    .filter(({ score }) => score >= Math.min(best, Fit.Converts))
    .sort((a, b) => b.score - a.score)
    .map(({ binding }) => {
      // A property has no call at which its type parameters could be filled in.
      const env = new Map<Binding, Value>();
      if (binding.decl!.is(DeclFlag.Getter))
        infer(evaluateType(binding.file, binding.decl!.receiver), value, env, user);
      return { binding, env };
    });
}
