/** Statements. A Go variable keeps the type that it was declared with, so assignments and branches tell nothing. */
import type { FactsBuilder } from '../../facts/builder.js';
import type { Expr } from '../../facts/drafts.js';
import * as x from '../../facts/expressions.js';
import { Role, Space } from '../../facts/vocabulary.js';
import type { SyntaxNode } from '../../syntax/node.js';
import { typeDeclaration, valueDeclaration } from './declarations.js';
import { expression, expressions } from './expressions.js';
import { functionDeclaration } from './functions.js';
import { types } from './types.js';

export function statements(b: FactsBuilder, parent: SyntaxNode | undefined): void {
  for (const child of parent?.children ?? []) statement(b, child);
}

export function statement(b: FactsBuilder, node: SyntaxNode): void {
  switch (node.type) {
    case 'short_var_declaration':
    case 'receive_statement':
    case 'assignment_statement': {
      const targets = node.field('left')?.children ?? [];
      const right = node.field('right');
      const sources = right?.type === 'expression_list' ? right.children : right ? [right] : [];
      return assign(b, node, targets, valuesOf(b, sources, targets.length));
    }
    case 'inc_statement':
    case 'dec_statement':
      return void b.mark(expression(b, node.firstChild), Role.ReadWrite);
    case 'return_statement': {
      const values = expressions(b, node.firstChild?.children);
      return b.returns(values.length > 1 ? x.tuple(values) : values[0]);
    }
    case 'block':
    case 'if_statement':
    case 'for_statement':
    case 'expression_switch_statement':
    case 'expression_case':
    case 'default_case':
    case 'communication_case':
      return b.block(() => statements(b, node));
    case 'range_clause':
      return range(b, node);
    case 'type_switch_statement':
      return b.block(() => typeSwitch(b, node));
    case 'var_declaration':
    case 'const_declaration':
      return valueDeclaration(b, node);
    case 'type_declaration':
      return typeDeclaration(b, node);
    case 'function_declaration':
    case 'method_declaration':
      return functionDeclaration(b, node, false, false);
    default:
      expression(b, node);
  }
}

/** The value for each of `count` targets. */
export function valuesOf(b: FactsBuilder, sources: readonly SyntaxNode[], count: number): Expr[] {
  const values = expressions(b, sources);
  if (sources.length !== 1 || count <= 1) return values;
  // Anything but a call is the `value, ok` form.
  if (!/^(?:call|type_conversion)_expression$/.test(sources[0]!.type)) return [values[0], x.literal('bool')];
  return Array.from({ length: count }, (_, position) => x.item(values[0], position));
}

export function bindLocal(b: FactsBuilder, { text }: SyntaxNode, from: number, value: Expr, type?: Expr): void {
  // `:=` only assigns to a name that its own scope already has.
  if (text !== '_' && !b.scope.bindings?.has(text)) b.bind(text, { spaces: Space.Value, from, value, type });
}

function assign(b: FactsBuilder, node: SyntaxNode, targets: readonly SyntaxNode[], values: readonly Expr[]): void {
  const declares = node.child(':=') !== undefined;
  const role = node.child('=') ? Role.Write : Role.ReadWrite;
  targets.forEach((target, at) => {
    if (declares) bindLocal(b, target, node.end, values[at]);
    else if (target.type === 'index_expression') {
      const [object, key] = expressions(b, target.children);
      b.subscript(x.index(object, key), target, values[at] ?? x.unknown());
    } else b.store(expression(b, target), values[at], role);
  });
}

function range(b: FactsBuilder, node: SyntaxNode): void {
  const source = expression(b, node.field('right'));
  const yieldFunction = x.parameterOf(source, 0);
  const values = ['__key', '__element'].map((member, position) =>
    x.firstKnown([x.parameterOf(yieldFunction, position), b.member(source, member)]),
  );
  assign(b, node, node.field('left')?.children ?? [], values);
}

function typeSwitch(b: FactsBuilder, node: SyntaxNode): void {
  const initializer = node.field('initializer');
  if (initializer) statement(b, initializer);
  const value = expression(b, node.field('value'));
  const alias = node.field('alias')?.firstChild;
  for (const clause of node.children) {
    if (!clause.type.endsWith('_case')) continue;
    b.block(() => {
      const listed = types(
        b,
        clause.fields('type').filter((child) => child.type !== ','),
      );
      // With several types the variable keeps the type of the switched value.
      if (alias) bindLocal(b, alias, clause.start, value, listed.length === 1 ? listed[0] : undefined);
      statements(b, clause.child('statement_list'));
    });
  }
}
