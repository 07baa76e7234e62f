import { Role, Space, x, type Expr, type FactsBuilder } from '../../facts/index.js';
import type { SyntaxNode } from '../../syntax/node.js';
import { expression, reference } from './expressions.js';
import { lambda } from './functions.js';
import { typeArguments } from './types.js';

/** A named argument of a constructor, or of `copy`, names a property of `owner`. */
export function argumentsOf(b: FactsBuilder, list: SyntaxNode | undefined, owner?: Expr): Expr[] {
  return (list?.children ?? []).map((argument) => {
    const value = expression(b, argument.children.at(-1));
    const name = argument.child('=') && argument.firstChild;
    if (name && owner) b.keyword(owner, name);
    return name ? x.named(name.text, value) : argument.child('*') ? x.spread(value) : value;
  });
}

export function call(b: FactsBuilder, node: SyntaxNode): Expr {
  const trailing = node.child('annotated_lambda')?.child('lambda_literal');
  // `f(a) { … }` may parse as a call of a call.
  const head =
    trailing && !node.child('value_arguments') && node.firstChild?.type === 'call_expression' ? node.firstChild : node;
  // The grammar reads `!ready()` as a call of `!ready`.
  const isNegated =
    head.firstChild?.type === 'unary_expression' && head.firstChild.field('operator')?.start === head.start;
  const written = isNegated ? head.firstChild!.field('argument') : head.firstChild;
  const name =
    (written?.type === 'navigation_expression'
      ? written.children.at(-1)
      : written?.type === 'identifier'
        ? written
        : undefined
    )?.text ?? '';
  const mayBeClass = /^\p{Lu}/u.test(name);
  // A Java class has its name only as a type.
  const callee = reference(b, written, mayBeClass ? Space.Callable | Space.Type : Space.Callable);
  const owner = name === 'copy' ? b.call(x.firstKnown([callee, undefined])) : mayBeClass ? callee : undefined;
  const args = argumentsOf(b, head.child('value_arguments'), owner);
  for (const block of [head === node ? undefined : head.child('annotated_lambda')?.child('lambda_literal'), trailing]) {
    if (block) args.push(x.named(x.TRAILING, lambda(b, block)));
  }
  return b.call(callee, args, typeArguments(b, head.child('type_arguments')));
}

/** The grammar may read `Key<Int>(name)` as two comparisons. Gives nothing for a true comparison. */
export function callTakenForComparison(b: FactsBuilder, node: SyntaxNode): Expr {
  const [head, argument] = [node.field('left'), node.field('right')];
  const isShaped = argument?.type === 'parenthesized_expression' && head?.field('operator')?.type === '<';
  if (!isShaped || node.field('operator')?.type !== '>') return undefined;
  const callee = reference(b, head.field('left'), Space.Callable | Space.Type);
  const typeArgument = b.mark(reference(b, head.field('right'), Space.Type), Role.Type);
  return b.call(callee, [expression(b, argument)], [typeArgument]);
}
