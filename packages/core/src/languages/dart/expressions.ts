/** Expressions. */
import { CastKind, Op, Role, x, type Expr, type FactsBuilder } from '../../facts/index.js';
import type { SyntaxNode } from '../../syntax/node.js';
import { construction, invocation } from './calls.js';
import { closure } from './functions.js';
import { bindPattern } from './patterns.js';
import { condition, conditional, loop, statement, switchOver } from './statements.js';
import { record, typeIn, typesIn } from './types.js';

/** The local that holds the target of a cascade. */
const CASCADE = '..';

export const stringContent = (node: SyntaxNode): string => node.text.replace(/^r?('''|"""|'|")([^]*)\1$/, '$2');

/** The value after `=`, if there is one. */
export const valueAfter = (b: FactsBuilder, node: SyntaxNode): Expr =>
  node.child('=') && expression(b, node.children.at(-1));

function stringLiteral(b: FactsBuilder, node: SyntaxNode): Expr {
  const holes = node.childrenOfType('template_substitution');
  if (holes.length === 0) return x.literal('String', stringContent(node));
  const { text, start } = node;
  let from = /^['"]*/.exec(text)![0].length;
  const parts = holes.flatMap((hole) => {
    const before = x.literal('String', text.slice(from, hole.start - start));
    from = hole.end - start;
    return [before, expression(b, hole.firstChild)];
  });
  return x.template('String', [...parts, x.literal('String', text.slice(from).replace(/['"]+$/, ''))]);
}

/** A subscript at the end of an assignment's target is written, and read first unless it is plainly assigned. */
function subscriptOperators(selector: SyntaxNode): string[] {
  let target = selector.parent;
  if (target?.parent?.type === 'assignable_expression') target = target.parent;
  const isTarget = target?.type === 'assignable_expression' || target?.fieldName === 'left';
  if (!isTarget || target?.end !== selector.end) return ['[]'];
  return target.parent?.field('operator')?.text === '=' ? ['[]='] : ['[]', '[]='];
}

function binary(b: FactsBuilder, node: SyntaxNode): Expr {
  const [first, last] = [node.firstChild, node.children.at(-1)];
  const [left, right] = [expression(b, first), expression(b, last)];
  const operator = node.allChildren.find(({ start, type }) => start >= (first?.end ?? 0) && !type.includes('comment'));
  const isComparison = node.type === 'equality_expression' || node.type === 'relational_expression';
  if (node.type === 'equality_expression') x.expect(right, left);
  // A comparison with `null` calls nothing.
  const result = operator && right?.op !== Op.Nothing ? b.operator(operator.text, operator, left) : undefined;
  return isComparison ? x.literal('bool') : result;
}

/** Follows the members, subscripts and null assertions that stand side by side in one node. */
function selectors(b: FactsBuilder, start: Expr, parts: readonly SyntaxNode[]): Expr {
  return parts.reduce((value, part) => {
    if (part.type === 'index_selector') {
      for (const operator of subscriptOperators(part)) b.operator(operator, part, value);
      return x.index(value, expression(b, part.firstChild));
    }
    // A name of no width was put in for the grammar, and `Type.new` is that type as a function.
    if (part.type !== 'identifier' || part.text === '' || part.text === 'new') return value;
    const position = /^\$(\d+)$/.exec(part.text)?.[1];
    return position ? x.item(value, Number(position) - 1) : b.member(value, part);
  }, start);
}

function cascade(b: FactsBuilder, node: SyntaxNode): Expr {
  const [target, ...sections] = node.children;
  const value = expression(b, target);
  b.block(() => {
    b.bind(CASCADE, { value });
    for (const section of sections) expression(b, section);
  });
  return value;
}

function collection(b: FactsBuilder, node: SyntaxNode): Expr {
  const types = typesIn(b, node.child('type_arguments'));
  const elements = node.children.filter(({ type }) => type !== 'type_arguments' && type !== 'const_builtin');
  const isSet = types.length === 1 || (types.length === 0 && elements.length > 0 && !node.child('pair'));
  const name = node.type === 'list_literal' ? 'List' : isSet ? 'Set' : 'Map';
  const value = x.collection(
    name,
    elements.map((element) => expression(b, element)),
  );
  if (types.length === 0) return value;
  x.expect(value, x.instanceOf(x.builtin(name, types)));
  return x.cast(value, x.builtin(name, types));
}

function assignment(b: FactsBuilder, node: SyntaxNode): Expr {
  const left = node.field('left');
  const value = expression(b, node.field('right'));
  const operator = node.field('operator')?.text ?? '';
  const target = b.mark(expression(b, left), operator === '=' ? Role.Write : Role.ReadWrite);
  x.expect(value, target);
  if (operator !== '=') b.operator(operator, node, target);
  if (left?.firstChild?.type === 'identifier' && left.type === 'assignable_expression' && left.children.length === 1)
    b.assign(left.text, value, node.end, CastKind.Reassigning);
  return value;
}

export function expression(b: FactsBuilder, node: SyntaxNode | undefined): Expr {
  switch (node?.type) {
    case undefined:
      return undefined;
    case 'identifier':
    case 'identifier_dollar_escaped':
      return b.name(node);
    case 'type_identifier':
      return b.typeName(node);
    case 'this':
      return b.this();
    case 'super':
      return b.super();
    case 'null_literal':
      return x.nothing();
    case 'true':
    case 'false':
      return x.literal('bool');
    case 'decimal_integer_literal':
    case 'hex_integer_literal':
      return x.literal('int', node.text);
    case 'decimal_floating_point_literal':
      return x.literal('double');
    case 'symbol_literal':
    case 'label':
      return undefined;
    case 'string_literal':
      return stringLiteral(b, node);
    case 'unconditional_assignable_selector':
    case 'conditional_assignable_selector':
    case 'null_assertion_expression':
    case 'assignable_expression':
    case 'constructor_tearoff':
    case 'scoped_identifier':
    case 'qualified':
      return selectors(b, expression(b, node.firstChild), node.children.slice(1));
    case 'cascade_selector':
      return selectors(b, b.name(CASCADE), node.children);
    case 'cascade_expression':
      return cascade(b, node);
    case 'dot_shorthand': {
      const name = node.child('identifier');
      return name ? b.member(b.expectedType(node), name) : b.expectedType(node);
    }
    case 'method_invocation':
      return invocation(b, node);
    case 'new_expression':
    case 'const_object_expression':
    case 'constructor_invocation':
      return construction(b, node);
    case 'generic_instantiation':
      return x.apply(expression(b, node.firstChild), typesIn(b, node.child('type_arguments')));
    case 'function_expression':
      return closure(b, node);
    case 'list_literal':
    case 'set_or_map_literal':
      return collection(b, node);
    case 'pair':
      return x.pair(expression(b, node.field('key')), expression(b, node.field('value')));
    case 'spread_element':
      return x.spread(expression(b, node.firstChild));
    case 'record_literal': {
      const field = (one: SyntaxNode): [string | undefined, Expr] => [
        one.child('label')?.firstChild?.text,
        expression(b, one.children.at(-1)),
      ];
      return record(b, node, node.childrenOfType('record_field').map(field), false);
    }
    case 'await_expression':
      return x.step(expression(b, node.firstChild), 'await');
    case 'type_cast_expression':
      return x.cast(expression(b, node.firstChild), typeIn(b, node.child('type_cast')));
    case 'if_null_expression':
      return x.firstKnown(node.children.map((part) => expression(b, part)));
    case 'assignment_expression':
    case 'assignment_expression_without_cascade':
      return assignment(b, node);
    case 'pattern_assignment':
      return void bindPattern(b, node.firstChild, valueAfter(b, node), node.end, false);
    case 'parenthesized_expression':
      return expression(b, node.firstChild);
    case 'unary_expression':
    case 'postfix_expression': {
      const [operand] = node.children.flatMap((part) => (part.type.endsWith('operator') ? [] : [expression(b, part)]));
      b.operator(`${node.children.find(({ type }) => type.endsWith('operator'))?.text}x`, node, operand);
      return node.child('assignable_expression') ? b.mark(operand, Role.ReadWrite) : operand;
    }
    case 'equality_expression':
    case 'relational_expression':
    case 'additive_expression':
    case 'multiplicative_expression':
    case 'shift_expression':
    case 'bitwise_and_expression':
    case 'bitwise_or_expression':
    case 'bitwise_xor_expression':
      return binary(b, node);
    case 'type_test_expression':
    case 'logical_and_expression':
    case 'logical_or_expression':
      condition(b, node);
      return x.literal('bool');
    case 'conditional_expression':
    case 'if_element':
    case 'if_statement':
      return conditional(b, node);
    case 'for_element':
    case 'for_statement':
      return loop(b, node);
    case 'switch_expression':
    case 'switch_statement':
      return switchOver(b, node);
    case 'throw_expression':
      expression(b, node.firstChild);
      return x.nothing();
    default:
      return void statement(b, node!);
  }
}
