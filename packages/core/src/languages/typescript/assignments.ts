/** Assignments. In JavaScript they also declare: `this.x = …`, `Type.prototype.x = …`, `object.x = …`. */
import type { Expr } from '../../facts/drafts.js';
import * as x from '../../facts/expressions.js';
import { BindingFlag, DeclFlag, DeclKind, Op, Role, Space } from '../../facts/vocabulary.js';
import type { SyntaxNode, Token } from '../../syntax/node.js';
import { exportAssignment } from './commonjs.js';
import { constantKey, expression } from './expressions.js';
import { holderOf, selfOf } from './holders.js';
import { docType, tagsAbove } from './jsdoc.js';
import { define, namedValue, type Definition } from './naming.js';
import { assignPattern } from './patterns.js';
import { extensionOf, prototypeAssignment } from './prototypes.js';
import { EXPORT_ONLY, GLOBALS, memberOf, type Holder, type Reader } from './reader.js';
import { lastName, unwrapped } from './syntax.js';

const GLOBAL_OBJECTS = new Set(['window', 'globalThis', 'global']);

export function compoundAssignment(r: Reader, node: SyntaxNode): Expr {
  const left = node.field('left');
  const target = r.b.mark(expression(r, left), Role.ReadWrite);
  const value = expression(r, node.field('right'));
  if (!/^(\?\?|\|\||&&)=$/.test(node.field('operator')?.type ?? '')) return target;
  x.expect(value, target);
  if (left?.type === 'identifier') r.b.branch(node.end, node.end, [], () => r.b.assign(left.text, value, node.end));
  else if (r.holder && target?.op === Op.Member && (target.a as Expr)?.op === Op.This && target.ref) {
    const { name: text, start, end, line } = target.ref;
    addValue(r, r.holder, { text, start, end, line }, node, value);
  }
  return x.firstKnown([target, value]);
}

export function assignment(r: Reader, node: SyntaxNode): Expr {
  const [left, right] = [unwrapped(node.field('left')), node.field('right')];
  if (!left) return expression(r, right);
  if (left.type === 'member_expression' || left.type === 'subscript_expression') {
    return (exportAssignment(r, node, left, right) ?? memberAssignment(r, node, left, right)).value;
  }
  const value = expression(r, right);
  if (node.child('using')) r.b.bind(left.text, { spaces: Space.Value, value });
  else assignPattern(r, left, value, node.end);
  return value;
}

function memberAssignment(
  r: Reader,
  node: SyntaxNode,
  left: SyntaxNode,
  right: SyntaxNode | undefined,
): { value: Expr } {
  const { b } = r;
  const index = left.field('index');
  const name = index ? constantKey(r, index) : left.field('property');
  if (!name) {
    const target = expression(r, left);
    const value = expression(r, right);
    x.expect(value, target);
    return { value };
  }
  const objectNode = left.field('object');
  const object = expression(r, objectNode);
  expression(r, index);
  if (name.text === 'prototype') return { value: prototypeAssignment(r, object, right) };

  const anchor = node.parent?.type === 'expression_statement' ? node.parent : node;
  const definition: Definition = {
    name,
    span: node,
    anchor,
    label: 'Method',
    binding: { spaces: Space.Value },
    initial: right,
  };
  const inner = namedValue(right);
  const isCode = inner !== undefined && inner.type !== 'object';
  const atTopLevel = !b.enclosing(DeclKind.Function);
  let holder = holderOf(r, object);
  // In TypeScript an assignment declares only a property of a function.
  if (holder && !r.untyped && objectNode?.type !== 'this' && holder.decl.kind !== DeclKind.Extension)
    holder = undefined;

  if (r.untyped && !holder && isCode) {
    if (atTopLevel && object?.op === Op.Name && GLOBAL_OBJECTS.has(object.a as string))
      return { value: defineGlobal(r, definition) };
    if (atTopLevel || lastName(objectNode) === 'prototype') holder = extensionOf(r, objectNode, object);
  }
  if (holder && declaresSymbol(r, holder, name, objectNode, isCode)) {
    const flags = holder.isStatic ? DeclFlag.Static : DeclFlag.None;
    const dataLabel = atTopLevel ? 'Property' : undefined;
    const binding = { spaces: Space.Value, flags: holder.isStatic ? BindingFlag.Static : BindingFlag.None };
    return {
      value: define(r, { ...definition, owner: holder.decl, holder, self: selfOf(holder), flags, binding, dataLabel }),
    };
  }

  const value = expression(r, right);
  const target = b.mark(b.member(object, name), Role.Write);
  x.expect(value, target);
  const documented =
    r.untyped && holder
      ? docType(
          r,
          tagsAbove(anchor).find(({ tag }) => tag === 'type'),
        )
      : undefined;
  if (holder) addValue(r, holder, name, node, documented ? x.firstKnown([x.instanceOf(documented), value]) : value);
  return { value };
}

/** Of the assignments to `this`, only a constructor's functions are methods. The rest may repeat, and wait for `addValue`. */
function declaresSymbol(
  r: Reader,
  holder: Holder,
  name: Token,
  object: SyntaxNode | undefined,
  isCode: boolean,
): boolean {
  const existing = memberOf(holder.decl, name.text);
  if (object?.type === 'this') return r.untyped && isCode && !existing && r.b.decl?.label === 'Constructor';
  return name.text !== 'constructor' && (!existing || (isCode && !existing.decl));
}

function defineGlobal(r: Reader, definition: Definition): Expr {
  let scope = r.b.scope;
  r.b.namespace([GLOBALS], () => (scope = r.b.scope));
  return define(r, { ...definition, label: 'Function', binding: { scope, spaces: Space.Value, flags: EXPORT_ONLY } });
}

/** Adds to the values of a member with no written type. In JavaScript, the first value declares the member. */
function addValue(r: Reader, { decl: owner, isStatic }: Holder, name: Token, span: SyntaxNode, value: Expr): void {
  r.afterwards.push(() => {
    const existing = memberOf(owner, name.text);
    const binding = {
      scope: owner.body,
      spaces: Space.Value,
      value,
      flags: isStatic ? BindingFlag.Static : BindingFlag.None,
    };
    if (existing) {
      const isOpen =
        !existing.type && existing.decl?.kind !== DeclKind.Function && (r.untyped || existing.value?.op === Op.Nothing);
      if (isOpen) r.b.bind(name.text, { ...binding, flags: binding.flags | BindingFlag.Assignment });
    } else if (r.untyped && name.text !== 'constructor' && !rebinds(value, name.text)) {
      r.b.declare({
        kind: DeclKind.Variable,
        label: owner.kind === DeclKind.Shape ? undefined : 'Property',
        name,
        span,
        owner,
        binding,
      });
    }
  });
}

/** `this.run = this.run.bind(this)` leaves an inherited method what it is. */
const rebinds = (value: Expr, name: string): boolean =>
  value?.op === Op.Member && value.b === name && (value.a as Expr)?.op === Op.This;
