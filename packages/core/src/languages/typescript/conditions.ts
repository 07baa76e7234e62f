/** What conditions prove about the values in them. */
import type { Expr, ScopeDraft } from '../../facts/drafts.js';
import * as x from '../../facts/expressions.js';
import type { Guard } from '../../facts/guards.js';
import { Op } from '../../facts/vocabulary.js';
import type { SyntaxNode } from '../../syntax/node.js';
import { eitherArm } from '../kit/branches.js';
import { conditionReader, negated, plain, proving, typeTest, type Condition } from '../kit/conditions.js';
import { expression } from './expressions.js';
import { findBinding } from './holders.js';
import type { Reader } from './reader.js';
import { dottedName, isNullish, stringOf } from './syntax.js';

const TYPEOF_RESULTS = new Map(
  ['String', 'Number', 'Boolean', 'BigInt', 'Symbol'].map((type) => [type.toLowerCase(), type]),
);
const ASSERTS_TRUTH = new Set(['assert', 'assert.ok', 'ok', 'invariant']);

const truth = (): Expr => x.literal('Boolean');

function unguarded(expr: Expr): Expr {
  while (expr?.op === Op.Narrow) expr = expr.a as Expr;
  return expr;
}

export const condition = conditionReader<Reader>({
  not: truth,
  test(r, node) {
    if (node.type === 'binary_expression') return binary(r, node);
    const value = expression(r, node);
    return node.type === 'call_expression' ? proving(value, predicates(value)) : plain(value);
  },
});

/** Only the linker knows whether a callee is a type predicate, so every call in a condition may be one. */
function predicates(call: Expr): Guard[] {
  if (call?.op !== Op.Call) return [];
  const callee = unguarded(call.a as Expr);
  const args = call.b as Expr[];
  if (args.length > 0)
    return args.slice(0, 2).map((subject, at) => ({ subject, test: x.predicate(call, at), holds: true }));
  return callee?.op === Op.Member ? [{ subject: callee.a as Expr, test: x.predicate(call, -1), holds: true }] : [];
}

function binary(r: Reader, node: SyntaxNode): Condition {
  const [left, right] = [node.field('left'), node.field('right')];
  const operator = node.field('operator')?.type;
  switch (operator) {
    case '??':
      return plain(x.union([expression(r, left), expression(r, right)]));
    case 'instanceof':
      return typeTest(truth(), expression(r, left), expression(r, right));
    case '===':
    case '==':
      return equality(r, left, right);
    case '!==':
    case '!=':
      return negated(equality(r, left, right));
    case 'in':
      // `#id in value` names a member of either side of the class around it.
      if (left?.type === 'private_property_identifier')
        r.b.member(x.union([x.instanceOf(r.b.this()), x.typeOf(r.b.this())]), left);
      else expression(r, left);
      expression(r, right);
      return plain(truth());
    case '+':
      return plain(sum(expression(r, left), expression(r, right)));
    default:
      expression(r, left);
      expression(r, right);
      return plain(operator && /^[<>]=?$/.test(operator) ? truth() : x.literal('Number'));
  }
}

/** Joined strings keep their parts, since they may spell a URL. */
function sum(left: Expr, right: Expr): Expr {
  if (left?.op === Op.Template) return x.template('String', [...(left.b as Expr[]), right]);
  const isText = (part: Expr): boolean => (part?.op === Op.Literal || part?.op === Op.Template) && part.a === 'String';
  return isText(left) || isText(right) ? x.template('String', [left, right]) : x.sum(left, right, x.literal('Number'));
}

function equality(r: Reader, left: SyntaxNode | undefined, right: SyntaxNode | undefined): Condition {
  const [tested, label] = left?.type === 'string' ? [right, left] : [left, right];
  return proving(truth(), caseGuards(r, tested)(label ? [label] : []));
}

/** After `const { kind } = shape`, a test of `kind` is one of `shape.kind`, while neither has been assigned to. */
function memberHeldBy({ b }: Reader, variable: Expr): Expr {
  const held = variable?.op === Op.Name ? unguarded(findBinding(b.scope, variable.a as string)?.value) : undefined;
  const object = held?.op === Op.Member ? unguarded(held.a as Expr) : undefined;
  if (object?.op !== Op.Name) return undefined;
  const isSame = findBinding(b.scope, object.a as string) === findBinding(object.c as ScopeDraft, object.a as string);
  const isAssigned = b.file.assignments.some(
    ({ binding }) => binding.name === variable!.a || binding.name === object.a,
  );
  return isSame && !isAssigned ? held : undefined;
}

/** Reads what a `switch` or `===` tests. The result reads labels, and gives what being equal to one of them proves. */
export function caseGuards(r: Reader, tested: SyntaxNode | undefined): (labels: SyntaxNode[]) => Guard[] {
  const isTypeof = tested?.type === 'unary_expression' && tested.field('operator')?.type === 'typeof';
  const written = unguarded(expression(r, isTypeof ? tested.field('argument') : tested));
  const value = isTypeof ? written : (memberHeldBy(r, written) ?? written);
  return (labels) => {
    const values = labels.map((label) => expression(r, label));
    if (labels.length === 0 || labels.some(isNullish)) return [];
    if (isTypeof) {
      const types = labels.map((label) => TYPEOF_RESULTS.get(stringOf(label) ?? ''));
      return types.every(Boolean)
        ? [{ subject: value, test: x.union(types.map((type) => x.builtin(type!))), holds: true }]
        : [];
    }
    if (value?.op !== Op.Member || value.b === 'length') return [];
    return [
      { subject: value.a as Expr, test: x.pair(x.literal('String', value.b as string), x.union(values)), holds: true },
    ];
  };
}

/** Reads `assert(…)` or `assertIsUser(…)`, whose claim holds from there on. Tells whether `node` was such a call. */
export function assertion(r: Reader, node: SyntaxNode): boolean {
  if (node.type !== 'call_expression') return false;
  const callee = node.field('function');
  const name = dottedName(callee) ?? '';
  if (ASSERTS_TRUTH.has(name)) {
    const target = expression(r, callee);
    const args = (node.field('arguments')?.children ?? []).map((arg) => condition(r, arg));
    r.b.call(
      target,
      args.map(({ value }) => value),
    );
    r.b.assume(args[0]?.whenTrue ?? []);
  } else if (/(^|\.)(assert|ensure)[A-Z]\w*$/.test(name)) r.b.assume(predicates(expression(r, node)));
  else return false;
  return true;
}

/** An `if`, or `? :`. */
export const conditional = (r: Reader, node: SyntaxNode, read: (arm: SyntaxNode) => Expr): Expr =>
  eitherArm(
    r.b,
    node,
    condition(r, node.field('condition')),
    [node.field('consequence'), node.field('alternative')],
    read,
  );
