/** Written types. A pointer is taken for what it points to, since both have the same members. */
import type { FactsBuilder } from '../../facts/builder.js';
import type { Expr } from '../../facts/drafts.js';
import * as x from '../../facts/expressions.js';
import { docAbove, oneLine } from '../../facts/text.js';
import { DeclFlag, DeclKind, Role, Space } from '../../facts/vocabulary.js';
import type { SyntaxNode } from '../../syntax/node.js';
import { expression } from './expressions.js';
import { signature } from './functions.js';
import { isExported } from './packages.js';

export const types = (b: FactsBuilder, nodes: readonly SyntaxNode[] = []): Expr[] => nodes.map((node) => type(b, node));

export function type(b: FactsBuilder, node: SyntaxNode | undefined): Expr {
  switch (node?.type) {
    case undefined:
      return undefined;
    case 'type_identifier':
      return node.text === 'nil' ? x.nothing() : b.typeName(node);
    case 'qualified_type': {
      const [qualifier, name] = node.children;
      return qualifier && name && b.member(b.typeName(qualifier), name, Space.Any, Role.Type);
    }
    case 'pointer_type':
    case 'parenthesized_type':
    case 'negated_type':
      return type(b, node.firstChild);
    case 'type_elem':
    case 'type_constraint':
      return x.union(types(b, node.children));
    case 'generic_type':
      return x.apply(type(b, node.firstChild), types(b, node.field('type_arguments')?.children));
    case 'array_type':
    case 'slice_type':
    case 'implicit_length_array_type':
      expression(b, node.field('length'));
      return x.builtin('__slice', [type(b, node.field('element'))]);
    case 'map_type':
      return x.builtin('__map', types(b, node.children));
    case 'channel_type':
      return x.builtin('__chan', types(b, node.children));
    case 'function_type':
      return x.declared(b.declare({ kind: DeclKind.Function, span: node }, (decl) => signature(b, decl, node)));
    case 'struct_type':
    case 'interface_type':
      return x.declared(b.declare({ kind: DeclKind.Type, span: node }, () => members(b, node, false)));
    default:
      return x.unknown();
  }
}

/** The name in `*a.B[T]`. */
export function bareName(node: SyntaxNode | undefined): SyntaxNode | undefined {
  if (!node || node.type === 'type_identifier') return node;
  return bareName(node.type === 'qualified_type' ? node.field('name') : node.firstChild);
}

export const visibility = (name: SyntaxNode): DeclFlag => (isExported(name.text) ? DeclFlag.Exported : DeclFlag.None);

export function typeParameters(b: FactsBuilder, node: SyntaxNode): void {
  for (const group of node.field('type_parameters')?.children ?? []) {
    const bound = type(b, group.field('type'));
    for (const name of group.fields('name')) b.typeParameter(name.text, bound);
  }
}

/** Declares the members of the open struct or interface. Only those of a named type are nodes. */
export function members(b: FactsBuilder, node: SyntaxNode, areNodes: boolean): void {
  for (const member of (node.child('field_declaration_list') ?? node).children) {
    if (member.type === 'field_declaration') fields(b, member, areNodes);
    else if (member.type === 'method_elem') interfaceMethod(b, member, areNodes);
    else if (member.children.length === 1 && member.firstChild?.type !== 'negated_type') b.inherit(type(b, member));
    else type(b, member);
  }
}

function fields(b: FactsBuilder, node: SyntaxNode, areNodes: boolean): void {
  const typeNode = node.field('type');
  const fieldType = type(b, typeNode);
  const names = node.fields('name');
  const embedded = names.length === 0 ? bareName(typeNode) : undefined;
  if (embedded) b.inherit(fieldType);
  for (const name of embedded ? [embedded] : names) {
    if (name.text === '_') continue;
    const decl = b.declare({
      kind: DeclKind.Variable,
      span: node,
      label: areNodes ? 'Property' : undefined,
      name,
      flags: visibility(name),
      binding: { type: fieldType },
      signature: oneLine(node.text),
      doc: docAbove(node),
    });
    decl.typeText = oneLine(typeNode?.text ?? '');
  }
}

function interfaceMethod(b: FactsBuilder, node: SyntaxNode, isNode: boolean): void {
  const name = node.field('name');
  if (!name) return;
  b.declare(
    {
      kind: DeclKind.Function,
      span: node,
      label: isNode ? 'Method' : undefined,
      name,
      flags: visibility(name) | DeclFlag.Abstract,
      signature: oneLine(node.text),
      doc: docAbove(node),
    },
    (decl) => signature(b, decl, node),
  );
}
