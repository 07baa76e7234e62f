/** Finds the classes and objects of this file that assignments add members to. */
import type { BindingDraft, DeclDraft, Expr, ScopeDraft } from '../../facts/drafts.js';
import * as x from '../../facts/expressions.js';
import { DeclKind, Op, ScopeKind, Space } from '../../facts/vocabulary.js';
import { memberOf, type Holder, type Reader } from './reader.js';

/** Longer chains of variables that stand for each other are cycles. */
const MAX_HOPS = 8;

/** What a name means so far: declarations further down are not yet known. */
export function findBinding(start: ScopeDraft, name: string): BindingDraft | undefined {
  for (let scope: ScopeDraft | undefined = start; scope; scope = scope.parent) {
    const found =
      scope.kind !== ScopeKind.Type && scope.bindings?.get(name)?.find(({ spaces }) => spaces & Space.Value);
    if (found) return found;
  }
  return undefined;
}

/** The value that `this` has in the holder's methods. */
export function selfOf({ decl, isStatic }: Holder): Expr {
  const type = decl.kind === DeclKind.Extension ? decl.type : x.declared(decl);
  return isStatic ? type : x.instanceOf(type);
}

export function holderOf(r: Reader, expr: Expr, hops = 0): Holder | undefined {
  if (hops > MAX_HOPS) return undefined;
  const inner = (operand: unknown): Holder | undefined => holderOf(r, operand as Expr, hops + 1);
  switch (expr?.op) {
    case Op.This:
      return r.holder;
    case Op.Name:
      return heldBy(r, findBinding(expr.c as ScopeDraft, expr.a as string), hops);
    case Op.Member: {
      const outer = inner(expr.a);
      return outer && heldBy(r, memberOf(outer.decl, expr.b as string), hops);
    }
    case Op.Declared: {
      const decl = expr.a as DeclDraft;
      return decl.kind === DeclKind.Function ? undefined : { decl, isStatic: decl.kind === DeclKind.Type };
    }
    case Op.Cast: {
      const type = expr.a ? undefined : inner(expr.b);
      return type?.decl.kind === DeclKind.Type ? { decl: type.decl, isStatic: false } : undefined;
    }
    case Op.FirstKnown:
    case Op.Union:
      return inner((expr.a as Expr[]).at(-1));
    default:
      return undefined;
  }
}

function heldBy(r: Reader, binding: BindingDraft | undefined, hops: number): Holder | undefined {
  if (!binding || binding.type) return undefined;
  const { decl } = binding;
  if (decl?.kind === DeclKind.Function) return { decl: propertiesOf(r, decl), isStatic: true };
  return holderOf(r, decl?.kind === DeclKind.Type ? x.declared(decl) : binding.value, hops + 1);
}

/** What holds the properties that are assigned to a function. */
function propertiesOf(r: Reader, owner: DeclDraft): DeclDraft {
  let extension = r.functionProperties.get(owner);
  if (!extension) {
    extension = r.b.declare({ kind: DeclKind.Extension, name: owner.name, span: owner.span });
    extension.type = x.declared(owner);
    r.functionProperties.set(owner, extension);
  }
  return extension;
}
