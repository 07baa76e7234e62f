import { DeclKind, Op, Role, Space, x, type Expr, type FactsBuilder } from '../../facts/index.js';
import type { SyntaxNode } from '../../syntax/node.js';
import { call, callTakenForComparison } from './calls.js';
import { objectLiteral } from './classes.js';
import { anonymousFunction, lambda } from './functions.js';
import { annotation } from './modifiers.js';
import { condition, ifExpression, statement, statements, tryExpression, whenExpression } from './statements.js';
import { isType } from './syntax.js';
import { type } from './types.js';

const COMPARISONS = new Set(['==', '!=', '===', '!==', '<', '>', '<=', '>=']);
const boolean = (): Expr => x.literal('Boolean');
/** The grammar reads these words as names. */
const WORDS: Record<string, () => Expr> = {
  null: x.nothing,
  true: boolean,
  false: boolean,
  break: x.nothing,
  continue: x.nothing,
};

/** `Type::class`, `Type::method` or `::function`. */
function callableReference(b: FactsBuilder, node: SyntaxNode): Expr {
  const name = node.allChildren.at(-1)!;
  const qualifier = node.children.find((child) => !child.is(name));
  const bare = qualifier?.type === 'user_type' && qualifier.children.length === 1 ? qualifier.firstChild : undefined;
  const object = qualifier && (isType(qualifier) && !bare ? type(b, qualifier) : expression(b, bare ?? qualifier));
  if (name.text === 'class') return x.instanceOf(x.builtin('KClass', [object]));
  return qualifier ? b.member(object, name, Space.Any) : b.name(name, Space.Any);
}

/** A name or member, looked for in `spaces`. Anything else is a plain expression. */
export function reference(b: FactsBuilder, node: SyntaxNode | undefined, spaces: Space): Expr {
  if (node?.type === 'identifier') return Object.hasOwn(WORDS, node.text) ? WORDS[node.text]!() : b.name(node, spaces);
  if (node?.type !== 'navigation_expression') return expression(b, node);
  if (node.child('::')) return callableReference(b, node);
  return b.member(expression(b, node.firstChild), node.children.at(-1)!, spaces);
}

function binary(b: FactsBuilder, node: SyntaxNode): Expr {
  const operator = node.field('operator')?.type ?? '';
  if (operator === '&&' || operator === '||') return condition(b, node) && boolean();
  const [left, right] = [expression(b, node.field('left')), expression(b, node.field('right'))];
  if (operator === '?:') return x.union([left, right]);
  // A comparison with `null` calls nothing.
  if (right?.op === Op.Nothing && COMPARISONS.has(operator)) return boolean();
  const result = b.operator(operator, node.field('operator') ?? node, left, right);
  if (operator === '+') return x.cast(x.template('String', [left, right]), x.typeOf(result));
  return COMPARISONS.has(operator) ? boolean() : result;
}

function unary(b: FactsBuilder, node: SyntaxNode): Expr {
  const value = expression(b, node.field('argument'));
  const operator = node.field('operator')?.type;
  if (operator === '!!') return value;
  const result = b.operator(`${operator}x`, node, value);
  return operator === '++' || operator === '--' ? b.mark(value, Role.ReadWrite) : result;
}

/** `a[i]`, which is read unless `stored` replaces it. With `isUpdated` it is both. */
export function indexed(b: FactsBuilder, node: SyntaxNode, stored?: Expr, isUpdated = false): Expr {
  const [object, ...keys] = node.children.map((child) => expression(b, child));
  if (!stored || isUpdated) b.operator('[]', node, object, ...keys);
  if (stored) b.operator('[]=', node, object, ...keys, stored);
  return x.step(object, 'index');
}

function string(b: FactsBuilder, node: SyntaxNode): Expr {
  const parts = node.children;
  if (!parts.some((part) => part.type === 'interpolation'))
    return x.literal('String', parts.map(({ text }) => text).join(''));
  return x.template(
    'String',
    parts.map((part) =>
      part.type === 'interpolation' ? expression(b, part.firstChild) : x.literal('String', part.text),
    ),
  );
}

/** `this@Outer` is an instance of that class. Any other label leads to a receiver that is not tracked. */
function labelledThis(b: FactsBuilder, label: string): Expr {
  for (let decl = b.decl; decl; decl = decl.parent) {
    if (decl.name === label) return x.instanceOf(decl.kind === DeclKind.Type ? x.declared(decl) : decl.receiver);
  }
  return undefined;
}

export function expression(b: FactsBuilder, node: SyntaxNode | undefined): Expr {
  if (!node) return undefined;
  switch (node.type) {
    case 'identifier':
    case 'navigation_expression':
      return reference(b, node, Space.Value);
    case 'callable_reference':
      return callableReference(b, node);
    case 'this_expression':
      return node.firstChild ? labelledThis(b, node.firstChild.text) : b.this();
    case 'super_expression':
      return x.instanceOf(type(b, node)) ?? b.super();
    case 'call_expression':
      return call(b, node);
    case 'infix_expression': {
      const [left, name, right] = node.children;
      return b.call(name && b.member(expression(b, left), name, Space.Callable), [expression(b, right)]);
    }
    case 'index_expression':
      return indexed(b, node);
    case 'in_expression': {
      const item = expression(b, node.field('left'));
      b.operator('in', node, expression(b, node.field('right')), item);
      return boolean();
    }
    case 'range_expression': {
      const [from, to] = node.children.map((child) => expression(b, child));
      return void b.operator(node.child('..<') ? '..<' : '..', node, from, to);
    }
    case 'lambda_literal':
      return lambda(b, node);
    case 'anonymous_function':
      return anonymousFunction(b, node);
    case 'object_literal':
      return objectLiteral(b, node);
    case 'as_expression':
      return x.cast(expression(b, node.field('left')), type(b, node.field('right')));
    case 'is_expression':
      return condition(b, node) && boolean();
    case 'binary_expression':
      return callTakenForComparison(b, node) ?? binary(b, node);
    case 'unary_expression':
      return unary(b, node);
    case 'spread_expression':
      return x.spread(expression(b, node.firstChild));
    case 'if_expression':
      return ifExpression(b, node);
    case 'when_expression':
      return b.block(() => whenExpression(b, node));
    case 'try_expression':
      return tryExpression(b, node);
    case 'block':
      return b.block(() => statements(b, node.children));
    case 'return_expression':
    case 'throw_expression': {
      const value = expression(
        b,
        node.children.find((child) => child.fieldName !== 'label'),
      );
      if (node.field('label')) b.returns(value);
      return x.nothing();
    }
    case 'annotation':
      return annotation(b, node);
    case 'collection_literal':
      return x.collection(
        'Array',
        node.children.map((item) => expression(b, item)),
      );
    case 'string_literal':
    case 'multiline_string_literal':
      return string(b, node);
    case 'number_literal':
      return x.literal(node.text.endsWith('L') ? 'Long' : 'Int');
    case 'float_literal':
      return x.literal(/f$/i.test(node.text) ? 'Float' : 'Double');
    case 'character_literal':
      return x.literal('Char');
    case 'parenthesized_expression':
    case 'annotated_expression':
    case 'labeled_expression':
      return statements(b, node.children);
    default:
      if (isType(node)) return type(b, node);
      for (const child of node.children) statement(b, child);
      return undefined;
  }
}
