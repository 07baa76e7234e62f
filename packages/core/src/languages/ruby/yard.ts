import { Space, x, type Expr, type FactsBuilder } from '../../facts/index.js';
import type { SyntaxNode } from '../../syntax/node.js';

const MAX_NESTING = 8;

/** `Array<Foo>, nil`: alternatives split at the commas outside any brackets. `instance` is RBS's word, for class methods. */
function readType(b: FactsBuilder, text: string, depth = 0): Expr {
  const alternatives = text.match(/(?:[^,<({]|[<({].*?[>)}]+)+/g) ?? [];
  return x.union(
    alternatives.map((alternative) => {
      const { 1: name = '', 2: inner } = /^\s*(?:::)?([\w:]*)(?:<(.*)>)?/.exec(alternative) ?? [];
      if (name === 'nil' || name === 'void') return x.nothing();
      if (name === 'self') return x.typeOf(b.this());
      if (name === 'instance') return b.this();
      const [first = '', ...rest] = name.split('::');
      if (!/^[A-Z]/.test(first) || name === 'Object' || depth > MAX_NESTING) return undefined;
      const type = rest.reduce<Expr>((outer, part) => b.member(outer, part, Space.Type), b.typeName(first));
      return x.apply(type, inner ? [readType(b, inner, depth + 1)] : []);
    }),
  );
}

/** The YARD tags in the comments above a definition. */
export class Yard {
  private readonly lines: string[] = [];

  constructor(node: SyntaxNode) {
    // The comments above a body's first statement are left outside the body.
    for (let above = node.previous ?? node.parent?.previous; above?.type === 'comment'; above = above.previous) {
      if (above.text.includes('@')) this.lines.push(above.text);
    }
  }

  get generics(): string[] {
    return this.lines.flatMap((line) => /@generic\s+(\w+)/.exec(line)?.[1] ?? []);
  }

  /** The type in `@return [Type]`, or in `@param name [Type]` in either order. */
  typeOf(b: FactsBuilder, tag: string, name = ''): Expr {
    for (const line of this.lines) {
      const { 1: found, 2: before, 3: type, 4: after } = /@(\w+)\s+(?:(\w+)\s+)?\[([^\]]+)\]\s*(\w*)/.exec(line) ?? [];
      if (found === tag && type && (!name || (before ?? after) === name)) return readType(b, type);
    }
    return undefined;
  }
}
