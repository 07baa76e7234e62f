/**
 * Where modules are closed, a top-level symbol is reached by importing its name, unless an object holds it under that
 * name: `{ save }`, `window.save = save`, or its whole module after `import * as all`.
 */
import type { ExprId } from '../facts/file-facts.js';
import { ImportColumn } from '../facts/layout.js';
import { BindingFlag, Op, Role, ScopeKind, WILDCARD } from '../facts/vocabulary.js';
import { valueOfBinding } from './bindings.js';
import { FILE_SCOPE, type LinkedFile } from './linked-file.js';
import { scopeTable } from './table.js';
import { alternatives, Exposure, Kind, type Value } from './values.js';

export interface HeldNames {
  names: Set<string>;
  /** It imports a module that is not known and may be the repository's, or an error may hide an import. */
  isBlind: boolean;
}

function addExports(module: Value, names: Set<string>, seen: Set<LinkedFile>): void {
  for (const part of alternatives(module)) {
    if (part.kind !== Kind.Module || !part.file || part.file.isLibrary || seen.has(part.file)) continue;
    seen.add(part.file);
    const { byName, wildcards } = scopeTable(part.file, FILE_SCOPE);
    for (const [name, bindings] of byName) if (bindings.some((one) => one.is(BindingFlag.Exported))) names.add(name);
    for (const wildcard of wildcards) addExports(valueOfBinding(wildcard), names, seen);
  }
}

export function heldNamesOf(file: LinkedFile): HeldNames {
  const { facts, family } = file;
  const names = new Set<string>();
  const addIfSame = (name: string, value: ExprId): void => {
    const op = facts.op(value);
    if (op === Op.Cast) addIfSame(name, facts.a(value));
    else if (op === Op.Name && facts.string(facts.a(value)) === name) names.add(name);
  };
  for (const { role, name, call } of file.refs()) if (role === Role.Write) addIfSame(name, call);

  // By the ids of imports.
  const takenApart = new Set<number>();
  for (let expr = 1; expr <= facts.exprs.count; expr++) {
    if (facts.op(expr) === Op.Member && facts.op(facts.a(expr)) === Op.Import) takenApart.add(facts.a(facts.a(expr)));
  }
  const bound = new Set<number>();
  for (let id = 1; id <= facts.bindings.count; id++) {
    const { name, value, scope } = file.binding(id);
    const isMember = file.scopeKind(scope) === ScopeKind.Type;
    if (isMember) addIfSame(name, value);
    if (facts.op(value) === Op.Import) (name === WILDCARD && !isMember ? takenApart : bound).add(facts.a(value));
  }

  let isBlind = facts.hasSyntaxErrors;
  const seen = new Set<LinkedFile>();
  for (let id = 1; id <= facts.imports.count; id++) {
    const specifier = facts.string(facts.imports.get(id, ImportColumn.Specifier));
    const module = family.module(family.resolver(file.language).resolve(specifier, file.path));
    isBlind ||= module.kind === Kind.Unknown || (module.kind === Kind.External && module.exposure === Exposure.MayBe);
    if (bound.has(id) || !takenApart.has(id)) addExports(module, names, seen);
  }
  return { names, isBlind };
}
