import type { DeclDraft, Expr } from '../../facts/drafts.js';
import * as x from '../../facts/expressions.js';
import { oneLine, signatureOf } from '../../facts/text.js';
import { BindingFlag, DeclFlag, DeclKind, Space } from '../../facts/vocabulary.js';
import type { SyntaxNode } from '../../syntax/node.js';
import { isEntryPoint } from './conventions.js';
import { expression } from './expressions.js';
import { documentFunction, parameterType, tagsAbove, type DocTag } from './jsdoc.js';
import { declarationNaming, decorate, specOf, takeNaming } from './naming.js';
import { bindPattern } from './patterns.js';
import { constructorFunction, isConstructorFunction } from './prototypes.js';
import { memberOf, within, type Naming, type Placement, type Reader } from './reader.js';
import { statements } from './statements.js';
import { isNullish } from './syntax.js';
import { annotation, type, typeParameters, typeTextOf } from './types.js';

export function functionDeclaration(r: Reader, node: SyntaxNode, placement: Placement): void {
  const naming = declarationNaming(node, placement, 'Function', Space.Value);
  if (node.type === 'function_signature') naming.flags! |= DeclFlag.Forward;
  namedFunction(r, node, naming);
}

export function functionExpression(r: Reader, node: SyntaxNode): Expr {
  const name = node.field('name');
  const label = name && !r.inArguments ? 'Function' : undefined;
  const decl = namedFunction(r, node, takeNaming(r, node) ?? { span: node, name, label, binding: false });
  if (name && decl.kind === DeclKind.Function && !memberOf(decl, name.text)) {
    r.b.bind(name.text, { scope: decl.body, spaces: Space.Value, decl });
  }
  return x.declared(decl);
}

function namedFunction(r: Reader, node: SyntaxNode, naming: Naming): DeclDraft {
  if (r.untyped && isConstructorFunction(r, node, naming)) return (naming.decl = constructorFunction(r, node, naming));
  const decl = declareFunction(r, node, naming);
  const exportedAs = decl.flags & DeclFlag.Exported ? decl.name : undefined;
  if (decl.outer === r.root && isEntryPoint(r.source.path, decl.name, exportedAs)) decl.flags |= DeclFlag.EntryPoint;
  return decl;
}

/** Declares anything with parameters: a function, a method, a signature or a function type. */
export function declareFunction(r: Reader, node: SyntaxNode, naming: Naming): DeclDraft {
  const body = node.field('body');
  const spec = specOf(DeclKind.Function, naming);
  if (node.child('async') && !node.child('*')) spec.flags = (spec.flags ?? 0) | DeclFlag.Async;
  if (spec.label) spec.signature ??= signatureOf(node, body).replace(/;$/, '');
  const tags = r.untyped ? tagsAbove(naming.anchor ?? node) : [];

  return r.b.declare(spec, (decl) => {
    naming.decl = decl;
    const isArrow = node.type === 'arrow_function';
    // Arrows, signatures and the methods in a class's body take `this` from their surroundings.
    if (body && !isArrow && (naming.self || node.type !== 'method_definition'))
      decl.body!.self = naming.self ?? x.unknown();
    decorate(r, decl, naming.decorators);
    typeParameters(r, node);
    documentFunction(r, decl, tags);
    parameters(r, decl, node, tags);
    resultType(r, decl, node.field('return_type') ?? node.field('type'));
    if (!body) return;
    within(r, 'holder', naming.holder ?? (isArrow ? r.holder : undefined), () =>
      within(r, 'inArguments', false, () => {
        if (body.type === 'statement_block') statements(r, body.children);
        else r.b.returns(expression(r, body));
      }),
    );
  });
}

function parameters(r: Reader, decl: DeclDraft, node: SyntaxNode, tags: readonly DocTag[]): void {
  const single = node.field('parameter');
  const documented = tags.filter(({ tag }) => tag === 'param');
  (single ? [single] : (node.field('parameters')?.children ?? [])).forEach((child, at) =>
    parameter(r, decl, child, documented, at),
  );
}

function parameter(r: Reader, decl: DeclDraft, node: SyntaxNode, documented: readonly DocTag[], at: number): void {
  const { b } = r;
  const hasDefault = node.type === 'assignment_pattern';
  const written = node.type.endsWith('_parameter') ? node.field('pattern') : hasDefault ? node.field('left') : node;
  const initial = node.field(hasDefault ? 'right' : 'value');
  const isRest = written?.type === 'rest_pattern';
  const pattern = isRest ? written.firstChild : written;
  if (!pattern) return;
  const name = pattern.type === 'identifier' ? pattern.text : undefined;
  const tag = name
    ? documented.find((other) => other.name?.text === name)
    : documented.filter((other) => !other.name?.text.includes('.'))[at];
  const declaredType = annotation(r, node.field('type')) ?? parameterType(r, documented, tag);
  if (pattern.type === 'this') {
    decl.body!.self = x.instanceOf(declaredType) ?? x.unknown();
    return;
  }

  const fallback = expression(r, initial);
  // A placeholder says less of a parameter than its context does.
  const isPlaceholder =
    !initial || isNullish(initial) || (/^(object|array)$/.test(initial.type) && !initial.firstChild);
  const optional = initial || node.type === 'optional_parameter' ? BindingFlag.Optional : 0;
  const binding = b.parameter(name ?? `{${at}}`, {
    type: declaredType,
    value: isRest && !declaredType ? x.collection('Array', [undefined]) : isPlaceholder ? undefined : fallback,
    flags: isRest ? BindingFlag.Rest : optional,
  });
  if (!name) bindPattern(r, pattern, b.name(binding.name));

  const isProperty =
    decl.label === 'Constructor' &&
    (node.child('accessibility_modifier') ?? node.child('readonly') ?? node.child('override_modifier'));
  const decorators = node.childrenOfType('decorator');
  if (!isProperty) return decorate(r, decl, decorators, binding.name);
  const property = b.declare({
    kind: DeclKind.Variable,
    label: 'Property',
    name: pattern,
    span: node,
    owner: decl.parent,
    signature: oneLine(node.text),
    binding: { spaces: Space.Value, type: declaredType, value: fallback },
  });
  property.typeText = typeTextOf(node.field('type'));
  // The parameter and the property share one name, so a use of either must be renamed with the other.
  binding.decl = property;
  decorate(r, property, decorators);
}

function resultType(r: Reader, decl: DeclDraft, written: SyntaxNode | undefined): void {
  if (!written) return;
  decl.typeText = typeTextOf(written);
  let node: SyntaxNode | undefined = written;
  while (node && (node.type.endsWith('annotation') || node.type === 'asserts')) node = node.firstChild;
  if (written.type.startsWith('asserts') && node?.type !== 'type_predicate') decl.type = x.nothing();
  else if (node?.type === 'type_predicate') {
    const name = node.field('name')?.text;
    decl.asserts = {
      type: type(r, node.field('type')),
      position: decl.parameters.findIndex((other) => other.name === name),
    };
    decl.type = x.builtin('Boolean');
  } else decl.type = type(r, node);
}
