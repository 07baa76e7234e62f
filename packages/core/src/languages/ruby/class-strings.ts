/** The strings that name a class, which Rails finds when it runs. */
import type { Expr, FactsBuilder } from '../../facts/index.js';
import type { SyntaxNode } from '../../syntax/node.js';
import { partOf } from '../kit/tokens.js';
import { ownerOf } from './definitions.js';
import { constantAt, nameIn } from './words.js';

const SIMPLE = /^[A-Z]\w*[a-z]\w*$/;
const QUALIFIED = /^[A-Z]\w*(?:::[A-Z]\w*)+$/;
/** `"Order.count"`, which an assertion evaluates. */
const EVALUATED = /^[A-Z]\w*(?:::[A-Z]\w*)*(?=\.\w)/;

function constantIn(b: FactsBuilder, node: SyntaxNode | undefined, pattern: RegExp): Expr {
  const content = node?.type === 'string' ? nameIn(node) : undefined;
  const [path] = (content && pattern.exec(content.text)) ?? [];
  // A migration names classes as they were when it was written.
  return path && !ownerOf(b)?.signature.includes('Migration') ? constantAt(b, partOf(content!, 0, path)) : undefined;
}

/** `"Shop::Item"` is nothing else, wherever it stands. */
export const qualifiedClassIn = (b: FactsBuilder, node: SyntaxNode): Expr => constantIn(b, node, QUALIFIED);

/** For a place that takes a class's name. */
export const classInString = (b: FactsBuilder, node: SyntaxNode | undefined): Expr => constantIn(b, node, SIMPLE);

export function nameClasses(b: FactsBuilder, call: SyntaxNode, method: string, [first]: readonly SyntaxNode[]): void {
  if (/^(?:safe_)?constantize$/.test(method)) classInString(b, call.field('receiver'));
  if (!/^assert_(?:no_)?(?:difference|changes)$/.test(method)) return;
  for (const one of first?.type === 'array' ? first.children : [first]) constantIn(b, one, EVALUATED);
}
