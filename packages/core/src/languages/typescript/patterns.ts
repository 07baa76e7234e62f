/** Destructuring. */
import type { Expr } from '../../facts/drafts.js';
import * as x from '../../facts/expressions.js';
import { CastKind, RefFlag, Role, Space } from '../../facts/vocabulary.js';
import type { SyntaxNode } from '../../syntax/node.js';
import { expression, memberName } from './expressions.js';
import type { Reader } from './reader.js';

type Leaf = (target: SyntaxNode, value: Expr) => void;

/** Calls `leaf` for each name in a pattern with the part of `value` that it takes. By default it binds a local. */
export function bindPattern(
  r: Reader,
  node: SyntaxNode | undefined,
  value: Expr,
  leaf: Leaf = (name, part) => r.b.bind(name.text, { spaces: Space.Value, value: part }),
): void {
  switch (node?.type) {
    case undefined:
      return;
    case 'object_pattern':
      for (const entry of node.children) objectEntry(r, entry, value, leaf);
      return;
    case 'array_pattern': {
      let position = 0;
      for (const entry of node.allChildren) {
        if (entry.type === ',') position++;
        else if (entry.type === 'rest_pattern')
          bindPattern(r, entry.firstChild, x.collection('Array', [x.spread(value)]), leaf);
        else if (!/^([[\]]|comment)$/.test(entry.type)) bindPattern(r, entry, x.item(value, position), leaf);
      }
      return;
    }
    case 'assignment_pattern':
      return bindPattern(r, node.field('left'), orDefault(r, value, node), leaf);
    default:
      leaf(node!, value);
  }
}

function orDefault(r: Reader, value: Expr, node: SyntaxNode): Expr {
  const fallback = expression(r, node.field('right'));
  x.expect(fallback, value);
  return x.firstKnown([value, fallback]);
}

function objectEntry(r: Reader, entry: SyntaxNode, object: Expr, leaf: Leaf): void {
  const { b } = r;
  if (entry.type === 'rest_pattern') return bindPattern(r, entry.firstChild, object, leaf);
  if (entry.type === 'pair_pattern') {
    const key = memberName(r, entry.field('key'));
    return bindPattern(r, entry.field('value'), key && b.member(object, key), leaf);
  }
  const hasDefault = entry.type === 'object_assignment_pattern';
  const name = hasDefault ? entry.field('left') : entry;
  if (name?.type !== 'shorthand_property_identifier_pattern') return void expression(r, entry);
  const value = b.mark(b.member(object, name), Role.Read, RefFlag.Shorthand);
  leaf(name, hasDefault ? orDefault(r, value, entry) : value);
}

/** Gives new values, from `from` on, to the variables and members in a pattern. */
export function assignPattern(r: Reader, node: SyntaxNode, value: Expr, from: number): void {
  bindPattern(r, node, value, (target, part) => {
    if (target.type !== 'identifier' && target.type !== 'shorthand_property_identifier_pattern') {
      r.b.mark(expression(r, target), Role.Write);
      return;
    }
    const variable = r.b.name(target, Space.Value, Role.Write);
    x.expect(part, r.untyped ? undefined : variable);
    r.b.assign(target.text, part, from, r.untyped ? CastKind.Plain : CastKind.Reassigning);
  });
}
