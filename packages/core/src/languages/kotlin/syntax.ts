/** The grammar names few fields, so parts are found by the punctuation before them. */
import type { SyntaxNode } from '../../syntax/node.js';

const TYPE = /^(?:user|nullable|function|parenthesized|non_nullable)_type$/;

export const isType = (node: SyntaxNode): boolean => TYPE.test(node.type);

/** The first named child after `token`. */
export function after(node: SyntaxNode | undefined, token: string): SyntaxNode | undefined {
  const mark = node?.child(token);
  return mark && node!.children.find((child) => child.start >= mark.end && child.type !== 'type_modifiers');
}

/** The type before the dot in `fun Receiver.name()`, `val Receiver.name` or `Receiver.() -> Unit`. */
export function receiverOf(node: SyntaxNode): SyntaxNode | undefined {
  const dot = node.child('.');
  return dot && node.children.findLast((child) => child.end <= dot.start && isType(child));
}
