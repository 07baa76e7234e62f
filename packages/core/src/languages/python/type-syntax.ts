/** One shape for a type, whether it is written as an annotation, as an expression or inside quotes. */
import type { SyntaxNode, Token } from '../../syntax/node.js';
import { dottedParts, stringContent } from './walk.js';

export type TypeSyntax =
  | { kind: 'name'; parts: Token[]; args: TypeSyntax[] }
  | { kind: 'union' | 'list'; items: TypeSyntax[] }
  | { kind: 'none' | 'ellipsis' }
  | { kind: 'quoted'; content: Token }
  | { kind: 'value'; node?: SyntaxNode };

const MAX_QUOTED_LENGTH = 1000;

export function typeSyntax(node: SyntaxNode | undefined): TypeSyntax {
  switch (node?.type) {
    case 'type':
    case 'parenthesized_expression':
      return typeSyntax(node.firstChild);
    case 'none':
    case 'ellipsis':
      return { kind: node.type };
    case 'list':
    case 'tuple':
      return { kind: 'list', items: node.children.map(typeSyntax) };
    case 'union_type':
    case 'binary_operator':
      if (node.child('|')) return { kind: 'union', items: node.children.map(typeSyntax) };
      break;
    case 'string': {
      const content = stringContent(node);
      if (content) return { kind: 'quoted', content };
      break;
    }
    case 'member_type': {
      const [object, name] = node.children;
      const outer = typeSyntax(object);
      if (outer.kind === 'name' && name) return { ...outer, parts: [...outer.parts, name] };
      break;
    }
    case 'generic_type':
    case 'subscript': {
      const parts = dottedParts(node.firstChild);
      const args = node.child('type_parameter')?.children ?? node.fields('subscript');
      if (parts.length > 0) return { kind: 'name', parts, args: args.map(typeSyntax) };
      break;
    }
    default: {
      const parts = dottedParts(node);
      if (parts.length > 0) return { kind: 'name', parts, args: [] };
    }
  }
  return { kind: 'value', node };
}

/** Reads a forward reference such as `"list[a.B] | None"`, keeping the place of each name. */
export function unquote(content: Token): TypeSyntax {
  const source = content.text;
  if (source.length > MAX_QUOTED_LENGTH) return { kind: 'value' };
  const tokens: Token[] = [];
  let line = content.line;
  for (const { 0: text, index } of source.matchAll(/[\p{ID_Continue}]+|\.\.\.|'[^']*'|"[^"]*"|\S|\n/gu)) {
    const start = content.start + index;
    if (text === '\n') line++;
    else tokens.push({ text, start, end: start + text.length, line });
  }

  let at = 0;
  const accept = (text: string): boolean => tokens[at]?.text === text && ++at > 0;
  const list = (): TypeSyntax[] => {
    const items: TypeSyntax[] = [];
    while (at < tokens.length && !accept(']')) if (!accept(',')) items.push(union());
    return items;
  };
  const union = (): TypeSyntax => {
    const items = [primary()];
    while (accept('|')) items.push(primary());
    return items.length > 1 ? { kind: 'union', items } : items[0]!;
  };
  const primary = (): TypeSyntax => {
    if (accept('None')) return { kind: 'none' };
    if (accept('...')) return { kind: 'ellipsis' };
    if (accept('[')) return { kind: 'list', items: list() };
    const first = tokens[at++];
    if (!first || !/^[\p{ID_Start}_]/u.test(first.text)) return { kind: 'value' };
    const parts = [first];
    while (accept('.') && at < tokens.length) parts.push(tokens[at++]!);
    return { kind: 'name', parts, args: accept('[') ? list() : [] };
  };

  const type = union();
  // Prose in an annotation names nothing.
  return at < tokens.length ? { kind: 'value' } : type;
}
