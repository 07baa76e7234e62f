/** The values that test libraries hand to tests. */
import { Space, x, type Expr, type FactsBuilder } from '../../facts/index.js';
import type { SyntaxNode } from '../../syntax/node.js';
import { ownerOf } from './definitions.js';
import { expression } from './expressions.js';
import { block } from './methods.js';
import { instanceOfOwner } from './mixins.js';
import { classNameOf, constantAt, isConstant, nameIn, singularOf } from './words.js';

export const isInTest = (b: FactsBuilder): boolean => /Test|Spec|^$/.test(ownerOf(b)?.name ?? '');

/** What `users(:ann)`, a fixture, or `create(:user)`, a factory, gives. */
export function testRecord(b: FactsBuilder, method: string, args: readonly SyntaxNode[]): Expr {
  const [first] = args;
  if (first?.type !== 'simple_symbol' || !isInTest(b)) return undefined;
  const record = (word: string): Expr => x.instanceOf(constantAt(b, classNameOf(word)));
  if (/^(?:create|build|build_stubbed)$/.test(method)) return record(first.text.slice(1));
  if (/^(?:create|build)_list$/.test(method)) return x.collection('Array', [record(first.text.slice(1))]);
  return args.length === 1 && singularOf(method) !== method ? record(singularOf(method)) : undefined;
}

/** Handles a test case, and RSpec's `describe Class`, `let` and `subject`. Gives false for any other call. */
export function testForm(b: FactsBuilder, method: string, args: readonly SyntaxNode[], body: SyntaxNode): boolean {
  const [first] = args;
  const owner = ownerOf(b);
  const title = first?.type === 'string' ? nameIn(first)?.text : undefined;
  const bind = (name: string, value: Expr) => b.bind(name, { spaces: Space.Value, value });
  if (title && /^(?:it|test|specify|scenario)$/.test(method))
    b.block(() => block(b, body, title), owner && instanceOfOwner(owner));
  else if (owner) return false;
  else if (method === 'describe' && isConstant(first)) {
    const [described] = args.map((arg) => expression(b, arg));
    b.block(() => {
      bind('described_class', described);
      bind('subject', x.instanceOf(described));
      block(b, body);
    });
  } else if (/^(?:let|subject)!?$/.test(method)) {
    const value = b.call(block(b, body));
    for (const name of [nameIn(first)?.text, method.startsWith('subject') && 'subject']) if (name) bind(name, value);
  } else return false;
  return true;
}
