/** Types. The grammar gives a named type no node of its own: its name, prefix and arguments are siblings. */
import { DeclKind, oneLine, Role, Space, x, type Expr, type FactsBuilder } from '../../facts/index.js';
import type { SyntaxNode } from '../../syntax/node.js';

const TYPE_PART = /^(?:type_identifier|type_arguments|(?:void|function|record|nullable)_type|\.)$/;

function functionType(b: FactsBuilder, node: SyntaxNode): Expr {
  const parameters = (list: SyntaxNode | undefined): void => {
    for (const one of list?.children ?? []) {
      if (one.type.endsWith('_types')) parameters(one);
      else {
        const typed = one.child('typed_identifier') ?? one;
        b.parameter(typed.child('identifier')?.text ?? '', { type: typeIn(b, typed) ?? x.unknown() });
      }
    }
  };
  const decl = b.declare({ kind: DeclKind.Function, span: node }, (open) => {
    typeParameters(b, node);
    open.type = typeIn(b, node) ?? x.unknown();
    parameters(node.child('parameter_type_list'));
  });
  return x.declared(decl);
}

/** A record with named fields is an object, whose other fields are `$1`, `$2` and so on. */
export function record(b: FactsBuilder, span: SyntaxNode, fields: [string | undefined, Expr][], isType: boolean): Expr {
  if (fields.every(([name]) => !name)) return x.tuple(fields.map(([, part]) => part));
  let position = 0;
  const decl = b.declare({ kind: DeclKind.Shape, span }, () => {
    for (const [name, part] of fields) b.bind(name ?? String(position++), isType ? { type: part } : { value: part });
  });
  return x.declared(decl);
}

function recordType(b: FactsBuilder, node: SyntaxNode): Expr {
  const fields = node.children.map((field): [string | undefined, Expr] => {
    const typed = field.child('typed_identifier');
    const name = field.type === 'record_type_named_field' ? typed?.child('identifier')?.text : undefined;
    return [name, typeIn(b, typed ?? field)];
  });
  return record(
    b,
    node,
    fields.filter((_, at) => node.children[at]!.type !== 'nullable_type'),
    true,
  );
}

/** Each type that is written among these siblings. */
export function typesAmong(b: FactsBuilder, nodes: readonly SyntaxNode[]): Expr[] {
  const types: Expr[] = [];
  nodes.forEach((node, at) => {
    if (node.type === 'type_identifier') {
      if (nodes[at - 1]?.type === '.') types.push(b.member(types.pop(), node, Space.Any, Role.Type));
      else types.push(node.text === 'dynamic' ? x.unknown() : b.typeName(node));
    } else if (node.type === 'type_arguments') types.push(x.apply(types.pop(), typesIn(b, node)));
    else if (node.type === 'function_type') types.push(functionType(b, node));
    else if (node.type === 'record_type') types.push(recordType(b, node));
    else if (node.type === 'void_type') types.push(x.nothing());
  });
  return types;
}

export const typesIn = (b: FactsBuilder, node: SyntaxNode | undefined): Expr[] =>
  typesAmong(b, node?.allChildren ?? []);

export const typeIn = (b: FactsBuilder, node: SyntaxNode | undefined): Expr => typesIn(b, node)[0];

export const isTypePart = ({ type }: SyntaxNode): boolean => TYPE_PART.test(type);

export const typeTextOf = (nodes: readonly SyntaxNode[]): string =>
  oneLine(nodes.map((node) => (isTypePart(node) ? node.text : '')).join(''));

export function typeParameters(b: FactsBuilder, owner: SyntaxNode): void {
  for (const one of owner.child('type_parameters')?.children ?? [])
    b.typeParameter(one.child('type_identifier')?.text ?? '', typeIn(b, one.child('type_bound')));
}
