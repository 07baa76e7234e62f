/** Assignments. In JavaScript they also declare: `this.x = …`, `Type.prototype.x = …`, `object.x = …`. */
import type { Expr } from '../../facts/drafts.js';
import * as x from '../../facts/expressions.js';
import { BindingFlag, DeclFlag, DeclKind, Op, Role, Space } from '../../facts/vocabulary.js';
import type { SyntaxNode, Token } from '../../syntax/node.js';
import { exportAssignment } from './commonjs.js';
import { isTestFile } from './conventions.js';
import { constantKey, expression } from './expressions.js';
import { holderOf, selfOf } from './holders.js';
import { described } from './jsdoc.js';
import { define, namedValue, type Definition } from './naming.js';
import { assignPattern } from './patterns.js';
import { extensionOf, prototypeAssignment } from './prototypes.js';
import { EXPORT_ONLY, GLOBALS, memberOf, type Holder, type Reader } from './reader.js';
import { isFunction, lastName, statementAround, unwrapped } from './syntax.js';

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
    const self = target?.op === Op.Index ? (target.a as Expr) : undefined;
    if (right && isFunction(right)) r.namings.set(right.start, { span: right, self });
    const value = expression(r, right);
    x.expect(value, target);
    if (self) b.subscript(target, left, value ?? x.unknown());
    return { value };
  }
  const objectNode = left.field('object');
  const object = expression(r, objectNode);
  expression(r, index);
  if (name.text === 'prototype') return { value: prototypeAssignment(r, object, right) };

  const anchor = statementAround(node);
  const inner = namedValue(right);
  const code = inner?.type === 'object' ? undefined : inner;
  const symbol: Definition = { name, span: node, anchor, label: 'Method', binding: false, initial: right };
  const isFree = code !== undefined && isOutsideFunctions(r);
  if (isFree && addsToRuntime(r) && object?.op === Op.Name && GLOBAL_OBJECTS.has(object.a as string)) {
    return { value: defineGlobal(r, symbol) };
  }

  const isExtension = addsToRuntime(r) && code && (isFree || lastName(objectNode) === 'prototype');
  const holder = openHolder(r, objectNode, object) ?? (isExtension ? extensionOf(r, objectNode, object) : undefined);
  if (holder && declaresSymbol(r, holder, name, objectNode, code !== undefined))
    return { value: defineMember(r, holder, symbol) };

  // With no function around it to take its calls, a function that replaces a member needs a name of its own.
  if (isFree) r.namings.set(code.start, { ...symbol, name: name.text, label: 'Function', self: object });
  const value = expression(r, right);
  x.expect(value, b.store(b.member(object, name), value));
  if (holder) addValue(r, holder, name, node, described(r, anchor, value));
  return { value };
}

/** A test's stand-ins are no members of what it tests, and in TypeScript every member is declared. */
const addsToRuntime = (r: Reader): boolean => r.untyped && !isTestFile(r.source.path);

/** Whether the code runs outside every named function, though perhaps in a wrapper such as `(function () { … })()`. */
function isOutsideFunctions({ b }: Reader): boolean {
  for (let decl = b.decl; decl; decl = decl.parent) if (decl.kind === DeclKind.Function && decl.label) return false;
  return true;
}

/** In TypeScript an assignment only gives a function a property, or an untyped field its type. */
function openHolder(r: Reader, node: SyntaxNode | undefined, object: Expr): Holder | undefined {
  const holder = holderOf(r, object);
  return r.untyped || node?.type === 'this' || holder?.decl.kind === DeclKind.Extension ? holder : undefined;
}

/** An instance's fields may be assigned in many places, so they wait for `addValue`. A constructor's functions do not. */
function declaresSymbol(
  r: Reader,
  holder: Holder,
  name: Token,
  object: SyntaxNode | undefined,
  isCode: boolean,
): boolean {
  const existing = memberOf(holder.decl, name.text);
  if (object?.type === 'this') return r.untyped && isCode && !existing && r.b.decl?.label === 'Constructor';
  if (holder.decl.kind === DeclKind.Type && !holder.isStatic && !isCode) return false;
  return name.text !== 'constructor' && (!existing || (isCode && existing.decl?.kind !== DeclKind.Function));
}

function defineMember(r: Reader, holder: Holder, symbol: Definition): Expr {
  return define(r, {
    ...symbol,
    owner: holder.decl,
    holder,
    self: selfOf(holder),
    flags: holder.isStatic ? DeclFlag.Static : DeclFlag.None,
    binding: { spaces: Space.Value, flags: holder.isStatic ? BindingFlag.Static : BindingFlag.None },
    dataLabel: r.b.enclosing(DeclKind.Function) ? undefined : 'Property',
  });
}

function defineGlobal(r: Reader, symbol: Definition): Expr {
  let scope = r.b.scope;
  r.b.namespace([GLOBALS], () => (scope = r.b.scope));
  const global: Definition = {
    ...symbol,
    label: 'Function',
    binding: { scope, spaces: Space.Value, flags: EXPORT_ONLY },
  };
  const value = define(r, global);
  const { decl } = global;
  if (!decl) return value;
  const window = r.b.declare({ kind: DeclKind.Extension, name: 'Window', span: symbol.span });
  window.type = r.b.name('Window', Space.Type);
  r.b.bind(decl.name, { scope: window.body, spaces: Space.Value, decl });
  return value;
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
