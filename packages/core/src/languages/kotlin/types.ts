/** Types as written, and type parameters. */
import { DeclKind, Role, Space, x, type Expr, type FactsBuilder } from '../../facts/index.js';
import type { SyntaxNode } from '../../syntax/node.js';
import { after, isType, receiverOf } from './syntax.js';

export const typeArguments = (b: FactsBuilder, list: SyntaxNode | undefined): Expr[] =>
  (list?.children ?? []).map((argument) => type(b, argument));

function userType(b: FactsBuilder, node: SyntaxNode): Expr {
  let named: Expr;
  for (const part of node.children) {
    if (part.type === 'type_arguments') named = x.apply(named, typeArguments(b, part));
    else if (part.type === 'identifier')
      named = named ? b.member(named, part, Space.Type, Role.Type) : b.typeName(part);
  }
  return named;
}

function functionType(b: FactsBuilder, node: SyntaxNode): Expr {
  const decl = b.declare({ kind: DeclKind.Function, span: node }, (open) => {
    for (const parameter of node.child('function_type_parameters')?.children ?? [])
      b.parameter('', { type: type(b, parameter) ?? x.unknown() });
    open.type = type(b, after(node, '->'));
  });
  // Written outside, so that the receiver's own members do not hide its name.
  decl.receiver = type(b, receiverOf(node));
  return x.declared(decl);
}

/** Also takes a node that holds one type, such as a parameter. */
export function type(b: FactsBuilder, node: SyntaxNode | undefined): Expr {
  if (node?.type === 'user_type') return userType(b, node);
  if (node?.type === 'function_type') return functionType(b, node);
  return node && type(b, node.children.find(isType));
}

export function typeParameters(b: FactsBuilder, declaration: SyntaxNode): void {
  const constraints = declaration.child('type_constraints')?.children ?? [];
  for (const parameter of declaration.child('type_parameters')?.children ?? []) {
    const name = parameter.child('identifier')?.text ?? '';
    const bounds = [parameter, ...constraints.filter((constraint) => constraint.firstChild?.text === name)];
    b.typeParameter(name, x.intersection(bounds.map((bound) => type(b, bound)).filter(Boolean)));
  }
}
