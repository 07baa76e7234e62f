/** Classes as JavaScript wrote them before it had the word. */
import type { DeclDraft, Expr } from '../../facts/drafts.js';
import * as x from '../../facts/expressions.js';
import { signatureOf } from '../../facts/text.js';
import { DeclFlag, DeclKind, Op, RefFlag, Space } from '../../facts/vocabulary.js';
import type { SyntaxNode } from '../../syntax/node.js';
import { expression } from './expressions.js';
import { declareFunction } from './functions.js';
import { findBinding, holderOf, selfOf } from './holders.js';
import { specOf } from './naming.js';
import type { Holder, Naming, Reader } from './reader.js';
import { dottedName, lastName } from './syntax.js';

type ObjectHelper = 'assign' | 'create' | 'inherits' | 'setPrototypeOf';

const HELPERS = new Map<string | undefined, ObjectHelper>([
  ['Object.assign', 'assign'],
  ['Object.create', 'create'],
  ['Object.setPrototypeOf', 'setPrototypeOf'],
  ['util.inherits', 'inherits'],
  ['inherits', 'inherits'],
]);

/** A function is a class if the file fills in its prototype, or if it has a class's name and sets fields. */
export function isConstructorFunction(r: Reader, node: SyntaxNode, naming: Naming): boolean {
  if (node.type === 'arrow_function' || typeof naming.name !== 'object') return false;
  const name = naming.name.text;
  if (r.constructorNames.has(name)) return true;
  if (!/^[A-Z]/.test(name)) return false;
  return (node.field('body')?.children ?? []).some(
    ({ firstChild }) => firstChild?.field('left')?.field('object')?.type === 'this',
  );
}

export function constructorFunction(r: Reader, node: SyntaxNode, naming: Naming): DeclDraft {
  const spec = specOf(DeclKind.Type, naming);
  if (spec.binding) spec.binding = { ...spec.binding, spaces: Space.Value | Space.Type };
  return r.b.declare({ ...spec, label: 'Class', signature: signatureOf(node, node.field('body')) }, (decl) => {
    const holder = { decl, isStatic: false };
    const constructor = declareFunction(r, node, {
      name: 'constructor',
      label: 'Constructor',
      flags: DeclFlag.Hidden,
      span: node,
      anchor: naming.anchor,
      self: selfOf(holder),
      holder,
    });
    const ownName = node.type === 'function_expression' && node.field('name');
    if (ownName) r.b.bind(ownName.text, { scope: constructor.body, spaces: Space.Value, decl });
  });
}

/** Opens a class or an object of another file, to add members to it. `node` is the object or `Type.prototype`. */
export function extensionOf(r: Reader, node: SyntaxNode | undefined, object: Expr): Holder | undefined {
  const isPrototype = lastName(node) === 'prototype';
  const name = lastName(isPrototype ? node!.field('object') : node);
  if (!node || !name) return undefined;
  const decl = r.b.declare({ kind: DeclKind.Extension, name, span: node });
  decl.type = isPrototype ? (object?.b as Expr) : x.typeOf(object);
  return { decl, isStatic: false };
}

/** Makes the methods of an object literal those of a class. */
function lendMembers(r: Reader, holder: Holder | undefined, node: SyntaxNode | undefined): void {
  if (holder && node?.type === 'object') r.namings.set(node.start, { span: node, holder, self: selfOf(holder) });
}

function inherit(holder: Holder | undefined, parent: Expr): void {
  const type = parent?.op === Op.Cast ? (parent.b as Expr) : parent;
  if (!holder || !type) return;
  if (type.ref) type.ref.flags |= RefFlag.Heritage;
  holder.decl.supertypes.push(type);
}

/** `Type.prototype = { … }`, `= Object.create(Base.prototype)` or `= new Base()`. */
export function prototypeAssignment(r: Reader, type: Expr, right: SyntaxNode | undefined): Expr {
  const holder = holderOf(r, x.instanceOf(type));
  lendMembers(r, holder, right);
  const value = expression(r, right);
  if (value?.op === Op.New) holder?.decl.supertypes.push(value.a as Expr);
  else if (value?.op === Op.Declared && dottedName(right?.field('function')) === 'Object.create')
    inherit(holder, (value.a as DeclDraft).supertypes.pop()?.a as Expr);
  else if (right?.type !== 'object') holder?.decl.supertypes.push(x.typeOf(value));
  return x.instanceOf(type);
}

/** Tells which helper a callee is, before its arguments are read. */
export function prepareObjectHelper(
  r: Reader,
  callee: string | undefined,
  [target, ...sources]: SyntaxNode[],
): ObjectHelper | undefined {
  const helper = HELPERS.get(callee);
  if (helper === 'assign' && lastName(target) === 'prototype') {
    const decl = findBinding(r.b.scope, dottedName(target!.field('object')) ?? '')?.decl;
    if (decl?.kind === DeclKind.Type) for (const source of sources) lendMembers(r, { decl, isStatic: false }, source);
  }
  return helper;
}

/** Applies a helper to the values of its arguments, and gives its result where that is more than its signature says. */
export function objectHelper(r: Reader, helper: ObjectHelper, values: Expr[], span: SyntaxNode): Expr {
  const [target, source] = values;
  if (helper === 'assign') return x.intersection(values);
  if (helper === 'create') {
    const shape = r.b.declare({ kind: DeclKind.Shape, span });
    shape.supertypes.push(x.typeOf(target));
    return x.declared(shape);
  }
  if (helper === 'inherits' || target?.op === Op.Cast) inherit(holderOf(r, target), source);
  return undefined;
}
