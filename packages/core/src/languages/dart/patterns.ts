/** Patterns, which take a value apart into variables. */
import { Space, x, type Expr, type FactsBuilder } from '../../facts/index.js';
import type { SyntaxNode } from '../../syntax/node.js';
import { expression } from './expressions.js';
import { typeIn } from './types.js';

const isPattern = ({ type }: SyntaxNode): boolean => type.endsWith('_pattern');

const variableOf = (pattern: SyntaxNode | undefined): SyntaxNode | undefined =>
  pattern && (pattern.child('identifier') ?? variableOf(pattern.firstChild));

/**
 * Binds the variables of a pattern, and gives the type that it tests for. Where it `declares`, as after `var`, a bare
 * name is a new variable instead of a constant.
 */
export function bindPattern(
  b: FactsBuilder,
  node: SyntaxNode | undefined,
  value: Expr,
  from: number,
  declares: boolean,
): Expr {
  if (!node) return undefined;
  const bind = (part: SyntaxNode | undefined, held: Expr): Expr => bindPattern(b, part, held, from, declares);
  const name = node.child('identifier');
  switch (node.type) {
    case 'constant_pattern':
      if (name && declares) b.bind(name.text, { spaces: Space.Value, value, from });
      else if (name?.text !== '_') for (const part of node.children) x.expect(expression(b, part), value);
      return undefined;
    case 'variable_pattern': {
      const type = typeIn(b, node);
      if (name) b.bind(name.text, { spaces: Space.Value, type, value, from });
      return type;
    }
    case 'cast_pattern':
      return bind(node.firstChild, x.cast(value, typeIn(b, node)));
    case 'object_pattern':
    case 'record_pattern': {
      const type = typeIn(b, node);
      const holder = type ? x.cast(value, type) : value;
      node.children.filter(isPattern).forEach((part, position) => {
        const colon = part.previous?.type === ':' ? part.previous : undefined;
        const key = colon && (colon.previous?.type === 'identifier' ? colon.previous : variableOf(part));
        bind(part, key ? b.member(holder, key) : x.item(holder, position));
      });
      return type;
    }
    case 'list_pattern':
    case 'map_pattern':
      for (const part of node.children.filter(isPattern))
        bind(part, part.type === 'rest_pattern' ? value : x.index(value));
      return undefined;
    default:
      if (!isPattern(node)) return void expression(b, node);
      return node.children.map((part) => bind(part, value))[0];
  }
}
