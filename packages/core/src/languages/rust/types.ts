/** Types and generics. A reference or pointer is the type that it points to. */
import type { Expr } from '../../facts/drafts.js';
import * as x from '../../facts/expressions.js';
import { BindingFlag, DeclKind, Op, Role, Space } from '../../facts/vocabulary.js';
import type { SyntaxNode } from '../../syntax/node.js';
import { expression } from './expressions.js';
import type { RustFile } from './file.js';
import { lastName, pathExpr } from './paths.js';

/** They have no methods, and would only make a bound look partly external. */
const MARKER_TRAITS = new Set(['Send', 'Sync', 'Sized', 'Unpin', 'Copy', 'UnwindSafe', 'RefUnwindSafe']);

/** The arguments of a generic type or function. `Item = T` is a named one. */
export function typeArguments(file: RustFile, generic: SyntaxNode): Expr[] {
  return (generic.field('type_arguments')?.children ?? [])
    .filter((argument) => argument.type !== 'lifetime')
    .map((argument) =>
      argument.type === 'type_binding'
        ? x.named(argument.field('name')?.text ?? '', typeExpr(file, argument.field('type')))
        : typeExpr(file, argument),
    );
}

/** Each trait of `A + B + 'a`. */
export function boundsOf(file: RustFile, bounds: SyntaxNode | undefined): Expr[] {
  return (bounds?.children ?? [])
    .filter((bound) => bound.type !== 'lifetime' && !MARKER_TRAITS.has(lastName(bound)))
    .map((bound) => typeExpr(file, bound))
    .filter(Boolean);
}

function functionType(file: RustFile, node: SyntaxNode): Expr {
  const { b } = file;
  return x.declared(
    b.declare({ kind: DeclKind.Function, span: node }, (decl) => {
      for (const parameter of node.field('parameters')?.children ?? []) {
        const type = typeExpr(file, parameter.type === 'parameter' ? parameter.field('type') : parameter);
        b.parameter('', { type: type ?? x.unknown() });
      }
      decl.type = typeExpr(file, node.field('return_type')) ?? x.nothing();
    }),
  );
}

export function typeExpr(file: RustFile, node: SyntaxNode | undefined): Expr {
  switch (node?.type) {
    case 'type_identifier':
      return node.text === '_' ? undefined : pathExpr(file, node, Space.Type, Role.Type);
    case 'scoped_type_identifier':
      return pathExpr(file, node, Space.Type, Role.Type);
    case 'generic_type': {
      const type = pathExpr(file, node, Space.Type, Role.Type);
      // Another crate's `Result<T>` is an alias of the standard one.
      const isResult = type?.op === Op.Apply && lastName(node).endsWith('Result');
      return isResult ? x.firstKnown([type, x.builtin('Result', (type.b as Expr[]).slice(0, 1))]) : type;
    }
    case 'primitive_type':
      return x.builtin(node.text);
    case 'reference_type':
    case 'pointer_type':
    case 'higher_ranked_trait_bound':
      return typeExpr(file, node.field('type'));
    case 'abstract_type':
    case 'dynamic_type':
      return typeExpr(file, node.field('trait'));
    case 'bracketed_type':
      return typeExpr(file, node.firstChild);
    case 'qualified_type':
      return x.intersection([typeExpr(file, node.field('type')), typeExpr(file, node.field('alias'))].filter(Boolean));
    case 'bounded_type':
      return x.intersection(boundsOf(file, node));
    case 'array_type':
      expression(file, node.field('length'));
      return x.builtin('slice', [typeExpr(file, node.field('element'))]);
    case 'tuple_type': {
      const parts = node.children.map((part) => typeExpr(file, part));
      return parts.length === 1 && !node.child(',') ? parts[0] : x.tuple(parts);
    }
    case 'function_type':
      return functionType(file, node);
    case 'unit_type':
    case 'never_type':
      return x.nothing();
    case 'block':
    case 'macro_invocation':
      expression(file, node);
      return undefined;
    default:
      return undefined;
  }
}

export const hasHole = (type: SyntaxNode): boolean => /\b_\b(?<!'_)/.test(type.text);

/** The type that `collect` makes of `element`s, with each `_` of `Result<Vec<_>, _>` filled in. */
export function collectedType(file: RustFile, node: SyntaxNode, element: Expr): Expr {
  if (node.text === '_') return x.typeOf(element);
  if (node.type !== 'generic_type' || !hasHole(node)) return typeExpr(file, node);
  const name = lastName(node);
  const parts = node.field('type_arguments')?.children ?? [];
  const elementAt = (position: number): Expr => {
    if (name === 'Result' || name === 'Option') return position === 0 ? x.step(element, 'unwrap') : undefined;
    return name.endsWith('Map') ? x.item(element, position) : element;
  };
  return x.apply(
    pathExpr(file, node.field('type'), Space.Type, Role.Type),
    parts.map((part, position) => collectedType(file, part, elementAt(position))),
  );
}

/** Declares the type parameters of the open item, with the bounds of its `where` clause. */
export function declareGenerics(file: RustFile, item: SyntaxNode): void {
  const { b } = file;
  for (const parameter of item.field('type_parameters')?.children ?? []) {
    const name = parameter.field('name')?.text;
    if (!name || parameter.type === 'lifetime_parameter') continue;
    const bound = x.intersection(boundsOf(file, parameter.field('bounds')));
    const binding = b.typeParameter(name, bound, typeExpr(file, parameter.field('default_type')));
    if (parameter.type === 'const_parameter') binding.spaces = Space.Any;
  }
  for (const predicate of item.child('where_clause')?.children ?? []) {
    const subject = predicate.field('left');
    const bounds = boundsOf(file, predicate.field('bounds'));
    const isProjection = subject?.type === 'scoped_type_identifier';
    const binding = file.visible((isProjection ? subject.field('path') : subject)?.text ?? '');
    if (!binding || !(binding.flags & BindingFlag.TypeParameter)) typeExpr(file, subject);
    else if (!isProjection) binding.type = x.intersection(binding.type ? [binding.type, ...bounds] : bounds);
    else binding.type = x.apply(binding.type, [x.named(lastName(subject), x.intersection(bounds))]);
  }
}
