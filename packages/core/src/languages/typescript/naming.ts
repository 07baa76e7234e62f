/** How a value becomes a symbol: a function, class or object is named after the variable, key or field that holds it. */
import type { NodeLabel } from '@gitnexus/snapshot';
import type { BindingSpec, DeclSpec } from '../../facts/scope-builder.js';
import type { DeclDraft, Expr } from '../../facts/drafts.js';
import * as x from '../../facts/expressions.js';
import { docAbove, oneLine } from '../../facts/text.js';
import { BindingFlag, DeclFlag, DeclKind, Op, type Space } from '../../facts/vocabulary.js';
import type { SyntaxNode } from '../../syntax/node.js';
import { expression } from './expressions.js';
import { described, documentedValue } from './jsdoc.js';
import type { Naming, Placement, Reader } from './reader.js';
import { dottedName, isFunction, lastName, unwrapped } from './syntax.js';
import { annotation, typeTextOf } from './types.js';

/** Calls that give back the function they take, for all that a reader cares. */
const WRAPPERS = new Set(['memo', 'forwardRef', 'useCallback', 'useEffectEvent', 'observer', 'cache']);
const SKIPPED_ABOVE = ['decorator'];

export function declarationNaming(
  node: SyntaxNode,
  { anchor, exported }: Placement,
  label: NodeLabel,
  spaces: Space,
): Naming {
  return {
    name: node.field('name'),
    span: anchor,
    anchor,
    label,
    flags: exported ? DeclFlag.Exported : DeclFlag.None,
    binding: { spaces, flags: exported ? BindingFlag.Exported : BindingFlag.None },
  };
}

export function specOf(
  kind: DeclKind,
  { name, span, label, flags, binding, owner, signature, anchor }: Naming,
): DeclSpec {
  return {
    kind,
    name,
    span,
    label,
    flags,
    binding,
    owner,
    signature,
    doc: label && anchor && docAbove(anchor, SKIPPED_ABOVE),
  };
}

export function takeNaming(r: Reader, node: SyntaxNode): Naming | undefined {
  const naming = r.namings.get(node.start);
  if (naming) r.namings.delete(node.start);
  return naming;
}

/** The function, class or object that an initialiser comes down to. */
export function namedValue(initial: SyntaxNode | undefined): SyntaxNode | undefined {
  const node = unwrapped(initial);
  if (node?.type !== 'call_expression')
    return node && (isFunction(node) || node.type === 'class' || node.type === 'object') ? node : undefined;
  const callee = node.field('function');
  const freezes = dottedName(callee) === 'Object.freeze';
  if (!freezes && !WRAPPERS.has(lastName(callee) ?? '')) return undefined;
  const inner = namedValue(node.field('arguments')?.firstChild);
  return inner && (freezes || isFunction(inner)) ? inner : undefined;
}

export interface Definition extends Naming {
  /** The label that it has unless it holds a function or a class. Without one it is then no node. */
  dataLabel?: NodeLabel;
  initial: SyntaxNode | undefined;
  written?: SyntaxNode;
  /** What `this` means in its initialiser, where that is not what it means around it. */
  initialSelf?: Expr;
}

/** Declares a variable, field or key, and gives its value. One that holds a function or a class is that symbol. */
export function define(r: Reader, definition: Definition): Expr {
  const { b } = r;
  const { initial, initialSelf, written, dataLabel, anchor } = definition;
  const inner = namedValue(initial);

  if (inner && inner.type !== 'object') {
    if (definition.label) definition.signature = headOf(r, definition, inner.field('body'));
    r.namings.set(inner.start, definition);
    const value = expression(r, initial);
    const { decl } = definition;
    const expected = decl && b.reopen(decl, () => x.instanceOf(annotation(r, written)) ?? documentedValue(r, anchor));
    if (decl && expected) adoptSignature(decl, expected);
    return value;
  }

  const name = typeof definition.name === 'object' ? definition.name.text : (definition.name ?? '');
  // A variable that is a node owns its object's methods. Otherwise the object goes by the name itself.
  if (inner) r.namings.set(inner.start, { name: dataLabel ? '' : name, span: inner });
  const read = (): { type: Expr; value: Expr } => {
    const type = annotation(r, written);
    const value = initial ? expression(r, initial) : r.ambient || type ? undefined : x.nothing();
    x.expect(value, x.instanceOf(type));
    if (type && inner && value?.op === Op.Declared) (value.a as DeclDraft).supertypes.push(x.implemented(type));
    return { type, value: described(r, anchor, value) };
  };
  if (!dataLabel) {
    const { type, value } = read();
    const { scope = definition.owner?.body, spaces, flags, from }: BindingSpec = definition.binding || {};
    b.bind(name, { scope, spaces, flags, from, type, value });
    return value;
  }
  definition.label = dataLabel;
  definition.signature = headOf(r, definition, initial).replace(/\s*[=:;]$/, '');
  definition.decl = b.declare(specOf(DeclKind.Variable, definition), (decl) => {
    decorate(r, decl, definition.decorators);
    decl.typeText = typeTextOf(written);
    const { type, value } = initialSelf ? b.block(read, initialSelf) : read();
    if (!decl.binding) return;
    decl.binding.type = type;
    decl.binding.value = value;
  });
  return definition.decl.binding?.value;
}

/** A function in a variable with a written type has that type's parameters, for its callers too. */
function adoptSignature(decl: DeclDraft, expected: Expr): void {
  decl.context = expected;
  for (const parameter of decl.parameters)
    if (parameter.value?.op === Op.Parameter) parameter.type = x.typeOf(parameter.value);
}

/** The text from a definition's name up to `body`. */
function headOf({ source }: Reader, { name, span }: Naming, body: SyntaxNode | undefined): string {
  return oneLine(source.text.slice(typeof name === 'object' ? name.start : span.start, body?.start ?? span.end));
}

/** A decorator is called even when it is written without arguments. A `parameter`'s are kept under its name. */
export function decorate(r: Reader, decl: DeclDraft, decorators: readonly SyntaxNode[] = [], parameter?: string): void {
  for (const decorator of decorators) {
    const value = expression(r, decorator.firstChild);
    const call = value?.op === Op.Call ? value : r.b.call(value);
    decl.decorators.push(parameter ? x.named(parameter, call) : call);
  }
}
