/** Everything is an expression, and yields a value. */
import { Role, Space, x, type Expr, type FactsBuilder } from '../../facts/index.js';
import type { SyntaxNode } from '../../syntax/node.js';
import { eitherArm } from '../kit/branches.js';
import { negated } from '../kit/conditions.js';
import { assign, assignment, isVariable } from './assignments.js';
import { argumentsOf, bareCall, call, superCall, valueOfPair } from './calls.js';
import { qualifiedClassIn } from './class-strings.js';
import { condition, looksLikeClass } from './conditions.js';
import { classDefinition } from './definitions.js';
import { alias } from './forwarding.js';
import { block, enclosingMethod, methodDefinition, yields } from './methods.js';
import { implicitSelf } from './mixins.js';

const values = (b: FactsBuilder, parent: SyntaxNode | undefined): Expr[] =>
  (parent?.children ?? []).map((child) => expression(b, child));

/** The value of the last statement, or of any `rescue` after it. */
export function sequence(b: FactsBuilder, parent: SyntaxNode | undefined): Expr {
  const nodes = parent?.children ?? [];
  const results = values(b, parent);
  const last = nodes.findLastIndex((node) => node.type !== 'rescue' && node.type !== 'ensure');
  return last < 0 ? x.nothing() : x.union(results.filter((_, at) => at === last || nodes[at]!.type === 'rescue'));
}

const raises = (node: SyntaxNode): boolean =>
  node.type === 'call' && !node.field('receiver') && /^(?:raise|fail)$/.test(node.field('method')?.text ?? '');

function conditional(b: FactsBuilder, node: SyntaxNode): Expr {
  const written = condition(b, node.field('condition'));
  const test = node.type.startsWith('unless') ? negated(written) : written;
  const first = node.field('consequence') ?? node.field('body');
  return eitherArm(b, node, test, [first, node.field('alternative')], (arm) => expression(b, arm), raises);
}

function caseExpression(b: FactsBuilder, node: SyntaxNode): Expr {
  const subject = expression(b, node.field('value'));
  const arms = node.children.filter((arm) => arm.fieldName !== 'value');
  return x.union(
    arms.map((arm) => {
      const patterns = arm.type === 'when' ? arm.childrenOfType('pattern') : [];
      const test = x.union(patterns.map((pattern) => expression(b, pattern.firstChild)));
      const isTypeTest = patterns.length > 0 && patterns.every(looksLikeClass);
      const guards = isTypeTest ? [{ subject, test, holds: true }] : [];
      return b.branch(arm.end, node.end, guards, () => expression(b, arm.type === 'when' ? arm.field('body') : arm));
    }),
  );
}

function string(b: FactsBuilder, node: SyntaxNode): Expr {
  if (node.text.includes('::')) qualifiedClassIn(b, node);
  const parts = node.children.map((part) =>
    part.type === 'interpolation' ? sequence(b, part) : x.literal('String', part.text),
  );
  return parts.length === 1 && !node.child('interpolation') ? parts[0] : x.template('String', parts);
}

export function expression(b: FactsBuilder, node: SyntaxNode | undefined): Expr {
  if (!node) return undefined;
  switch (node.type) {
    case 'identifier':
      return isVariable(b, node.text) ? b.name(node) : bareCall(b, node, []);
    case 'constant':
      return b.name(node, Space.Type);
    case 'scope_resolution': {
      const [scope, name] = [node.field('scope'), node.field('name')];
      return name && (scope ? b.member(expression(b, scope), name, Space.Type) : b.site(x.builtin(name.text), name));
    }
    case 'instance_variable':
    case 'class_variable':
      return b.member(implicitSelf(b), node, Space.Value, Role.Read);
    case 'self':
      return b.this();
    case 'super':
      return superCall(b, node, []);
    case 'call':
      return call(b, node);
    case 'yield':
      return void yields(b, node, argumentsOf(b, node));
    case 'element_reference': {
      const [object, key] = values(b, node);
      if (node.firstChild?.text === 'ENV') b.subscript(x.index(object, key), node);
      b.operator('[]', node, object);
      return x.step(object, 'index');
    }
    case 'assignment':
    case 'operator_assignment':
      return assignment(b, node);
    case 'class':
    case 'module':
      return void classDefinition(b, node);
    case 'method':
    case 'singleton_method':
      return void methodDefinition(b, node);
    case 'lambda':
    case 'block':
    case 'do_block':
      return block(b, node);
    case 'if':
    case 'elsif':
    case 'unless':
    case 'if_modifier':
    case 'unless_modifier':
    case 'conditional':
      return conditional(b, node);
    case 'case':
      return caseExpression(b, node);
    case 'for': {
      const items = sequence(b, node.field('value'));
      b.operator('for', node, items);
      assign(b, node.field('pattern'), x.step(items, 'element'), node.field('value')?.end ?? node.start);
      return void expression(b, node.field('body'));
    }
    case 'rescue': {
      const caught = x.instanceOf(x.union(values(b, node.field('exceptions'))));
      return b.branch(node.end, node.end, [], () => {
        assign(b, node.field('variable'), caught, node.field('variable')?.end ?? node.start);
        return sequence(b, node.field('body'));
      });
    }
    case 'return': {
      const results = argumentsOf(b, node);
      if (results.length > 0) enclosingMethod(b)?.results.push(results.length > 1 ? x.tuple(results) : results[0]);
      return x.nothing();
    }
    case 'binary':
    case 'unary':
      return condition(b, node).value;
    case 'then':
    case 'else':
    case 'do':
    case 'begin':
    case 'body_statement':
    case 'parenthesized_statements':
      return sequence(b, node);
    case 'right_assignment_list':
      return x.tuple(values(b, node));
    case 'array':
      return x.collection('Array', values(b, node));
    case 'hash':
      return x.collection('Hash', values(b, node));
    case 'pair':
      return x.pair(expression(b, node.field('key')), valueOfPair(b, node));
    case 'forward_argument':
    case 'splat_argument':
    case 'hash_splat_argument':
      return x.spread(expression(b, node.firstChild));
    case 'string':
    case 'delimited_symbol':
    case 'heredoc_body':
      return string(b, node);
    case 'simple_symbol':
    case 'hash_key_symbol':
      return x.literal('Symbol', node.text.replace(':', ''));
    case 'integer':
      return x.literal('Scalar', node.text);
    case 'float':
    case 'heredoc_beginning':
      return x.literal('Scalar');
    case 'true':
    case 'false':
      return x.literal('Scalar', node.type);
    case 'string_array':
    case 'symbol_array':
      // Only frameworks read the words, so the list keeps an unknown type.
      return x.cast(
        x.collection(
          'Array',
          node.children.map((word) => string(b, word)),
        ),
        undefined,
      );
    case 'nil':
      return x.nothing();
    case 'alias':
      return void alias(b, node, node.field('name'), node.field('alias'));
    case 'undef':
      return undefined;
    default:
      values(b, node);
      return undefined;
  }
}
