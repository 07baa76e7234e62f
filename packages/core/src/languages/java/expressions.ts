import { DeclKind, Op, Role, Space, x, type Expr, type FactsBuilder } from '../../facts/index.js';
import type { SyntaxNode } from '../../syntax/node.js';
import { anonymousClass } from './classes.js';
import { ARRAY } from './library.js';
import { parameters } from './members.js';
import { annotation } from './modifiers.js';
import { numberType } from './primitives.js';
import { bindLocal, pattern, statement, switchExpression } from './statements.js';
import { arrayOf, type, types, withDimensions } from './types.js';

const COMPARISONS = new Set(['==', '!=', '<', '>', '<=', '>=', '&&', '||']);
const boolean = (): Expr => x.literal('boolean');

export const expressions = (b: FactsBuilder, list: SyntaxNode | undefined): Expr[] =>
  (list?.children ?? []).map((node) => expression(b, node));

/** What stands before a dot may be a variable, a type or a package. */
function qualifier(b: FactsBuilder, node: SyntaxNode | undefined): Expr {
  if (node?.type === 'identifier') return b.name(node, Space.Value | Space.Type);
  if (node?.type === 'field_access') return fieldAccess(b, node, Space.Value | Space.Type);
  return node && /type(?:_identifier)?$/.test(node.type) ? type(b, node) : expression(b, node);
}

/** The object of a member access. In `Outer.super.run()` it is an instance of the named type. */
function objectOf(b: FactsBuilder, node: SyntaxNode): Expr {
  const written = node.field('object');
  const object = qualifier(b, written);
  return written?.type !== 'super' && node.child('super') ? x.instanceOf(object) : object;
}

function fieldAccess(b: FactsBuilder, node: SyntaxNode, spaces: Space): Expr {
  const object = objectOf(b, node);
  const name = node.field('field');
  return name?.type === 'this' ? x.instanceOf(object) : name && b.member(object, name, spaces);
}

function invocation(b: FactsBuilder, node: SyntaxNode): Expr {
  const name = node.field('name');
  const callee =
    name && (node.field('object') ? b.member(objectOf(b, node), name, Space.Callable) : b.name(name, Space.Callable));
  return b.call(callee, expressions(b, node.field('arguments')), types(b, node.field('type_arguments')));
}

function creation(b: FactsBuilder, node: SyntaxNode): Expr {
  const written = node.field('type');
  const outer = node.firstChild?.fieldName ? undefined : expression(b, node.firstChild);
  const created =
    outer && written?.type === 'type_identifier' ? b.member(outer, written, Space.Type) : type(b, written);
  const value = b.new(created, expressions(b, node.field('arguments')));
  const body = node.child('class_body');
  return body ? x.instanceOf(x.declared(anonymousClass(b, created, body))) : value;
}

function lambda(b: FactsBuilder, node: SyntaxNode): Expr {
  const decl = b.declare({ kind: DeclKind.Function, span: node }, () => {
    const list = node.field('parameters');
    if (list?.type === 'identifier') b.parameter(list.text);
    else parameters(b, list);
    const body = node.field('body');
    if (body?.type === 'block') statement(b, body);
    else b.returns(expression(b, body));
  });
  return x.declared(decl);
}

const isText = (value: Expr): boolean =>
  value?.op === Op.Template || (value?.op === Op.Literal && value.a === 'String');

function binary(b: FactsBuilder, node: SyntaxNode): Expr {
  const operator = node.field('operator')?.type ?? '';
  const [left, right] = [expression(b, node.field('left')), expression(b, node.field('right'))];
  if (COMPARISONS.has(operator)) return boolean();
  const either = x.union([left, right]);
  if (operator !== '+') return either;
  return isText(left) || isText(right) ? x.template('String', [left, right]) : x.sum(left, right, either);
}

export function expression(b: FactsBuilder, node: SyntaxNode | undefined): Expr {
  if (!node) return undefined;
  switch (node.type) {
    case 'identifier':
      return b.name(node);
    case 'this':
      return b.this();
    case 'super':
      return b.super();
    case 'field_access':
      return fieldAccess(b, node, Space.Value);
    case 'method_invocation':
      return invocation(b, node);
    case 'object_creation_expression':
      return creation(b, node);
    case 'explicit_constructor_invocation': {
      const keyword = node.field('constructor');
      expression(b, node.field('object'));
      return b.new(
        keyword?.type === 'super' ? b.site(b.super(), keyword) : b.this(),
        expressions(b, node.field('arguments')),
      );
    }
    case 'method_reference': {
      const object = qualifier(b, node.firstChild);
      return node.child('new') ? object : b.member(object, node.children.at(-1)!, Space.Callable);
    }
    case 'lambda_expression':
      return lambda(b, node);
    case 'parenthesized_expression':
    case 'guard':
      return expression(b, node.firstChild);
    case 'cast_expression': {
      const target = x.intersection(node.fields('type').map((one) => type(b, one)));
      const value = expression(b, node.field('value'));
      x.expect(value, x.instanceOf(target));
      return x.cast(value, target);
    }
    case 'assignment_expression': {
      const value = expression(b, node.field('right'));
      const target = b.mark(
        expression(b, node.field('left')),
        node.field('operator')?.type === '=' ? Role.Write : Role.ReadWrite,
      );
      x.expect(value, target);
      return target;
    }
    case 'update_expression':
      return b.mark(expression(b, node.firstChild), Role.ReadWrite);
    case 'unary_expression':
      return expression(b, node.field('operand'));
    case 'binary_expression':
      return binary(b, node);
    case 'ternary_expression':
      return x.union(expressions(b, node).slice(1));
    case 'instanceof_expression':
      expression(b, node.field('left'));
      bindLocal(b, node.field('name'), type(b, node.field('right')));
      pattern(b, node.field('pattern'));
      return boolean();
    case 'switch_expression':
      return switchExpression(b, node);
    case 'array_access':
      expression(b, node.field('index'));
      return x.step(expression(b, node.field('array')), 'index');
    case 'array_creation_expression': {
      const sized = node.childrenOfType('dimensions_expr').map((size) => expressions(b, size));
      expression(b, node.field('value'));
      return x.instanceOf(
        withDimensions(sized.reduce<Expr>(arrayOf, type(b, node.field('type'))), node.child('dimensions')),
      );
    }
    case 'array_initializer':
    case 'element_value_array_initializer':
      return x.collection(ARRAY, expressions(b, node));
    case 'class_literal':
      return x.instanceOf(x.builtin('Class', [type(b, node.firstChild)]));
    case 'annotation':
    case 'marker_annotation':
      return annotation(b, node);
    case 'string_literal':
      return x.literal('String', node.text.replace(/^"("")?|"("")?$/g, ''));
    case 'character_literal':
      return x.literal('char');
    case 'true':
    case 'false':
      return x.literal('boolean', node.type);
    case 'null_literal':
      return x.nothing();
    default:
      if (node.type.endsWith('_literal'))
        return x.literal(numberType(node.text, node.type.includes('floating')), node.text);
      for (const child of node.children) statement(b, child);
      return undefined;
  }
}
