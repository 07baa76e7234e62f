/** Patterns. In a condition the grammar gives one no node of its own, so a pattern is a run of siblings. */
import { Space, x, type Expr, type FactsBuilder } from '../../facts/index.js';
import type { SyntaxNode } from '../../syntax/node.js';
import { expression, plainName } from './expressions.js';
import { isType, type } from './types.js';

/** Where it `declares`, as after `let`, a bare name is a new variable instead of a value to compare with. */
export function bindPattern(
  b: FactsBuilder,
  parts: readonly SyntaxNode[],
  value: Expr,
  from: number,
  declares: boolean,
): void {
  const find = (name: string): number => parts.findIndex((part) => part.type === name);
  const isDeclaring = declares || find('value_binding_pattern') >= 0;
  const inner = (held: (position: number) => Expr): void =>
    parts
      .filter((part) => part.type === 'pattern')
      .forEach((part, at) => bindPattern(b, part.allChildren, held(at), from, isDeclaring));
  const written = type(b, parts.find(isType));
  const caseName = parts.find((part, at) => part.type === 'simple_identifier' && parts[at - 1]?.type === '.');

  if (caseName) {
    const maker = b.member(written ?? value, plainName(caseName));
    inner((at) => (caseName.text === 'some' ? value : x.parameterOf(maker, at)));
  } else if (written) inner(() => x.cast(value, written));
  else if (find('pattern') >= 0) inner((at) => (find(',') >= 0 ? x.item(value, at) : value));
  else {
    for (const part of parts) {
      if (part.type === 'simple_identifier' && isDeclaring)
        b.bind(plainName(part).text, { spaces: Space.Value, value, from });
      else x.expect(expression(b, part), value);
    }
  }
}
