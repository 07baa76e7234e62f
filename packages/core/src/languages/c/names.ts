/** Names, plain or qualified: `a::B<T>::c`. */
import type { Expr } from '../../facts/drafts.js';
import * as x from '../../facts/expressions.js';
import { Role, Space } from '../../facts/vocabulary.js';
import type { SyntaxNode, Token } from '../../syntax/node.js';
import type { CFile } from './file.js';
import { templateArguments, typeExpr } from './types.js';

/** The segments of a name. That of `::a` starts with `undefined`. */
export function segmentsOf(node: SyntaxNode): (SyntaxNode | undefined)[] {
  if (node.type === 'nested_namespace_specifier') return node.children.flatMap(segmentsOf);
  if (node.type === 'dependent_name') return node.children;
  const name = node.type === 'qualified_identifier' ? node.fields('name').at(-1) : undefined;
  return name ? [node.field('scope'), ...segmentsOf(name)] : [node];
}

/** A segment's name, without template arguments. One that a macro pastes together has none yet. */
export function tokenOf(segment: SyntaxNode | undefined): Token | undefined {
  if (!segment) return undefined;
  const { type, start, end, line } = segment;
  if (type === 'dependent_name') return tokenOf(segment.firstChild);
  if (type.startsWith('template_')) return tokenOf(segment.field('name'));
  if (type === 'operator_cast') return { text: `operator ${segment.field('type')?.text ?? ''}`, start, end, line };
  const text = type === 'operator_name' ? segment.text.replace(/\s+(?=\W)/g, '') : segment.text;
  return text && !text.includes('#') ? { text, start, end, line } : undefined;
}

export const bareName = (node: SyntaxNode | undefined): string =>
  (node && tokenOf(segmentsOf(node).at(-1))?.text) ?? '';

/** What the segments name: in scope or, given `object`, among its members. */
export function pathExpr(
  file: CFile,
  segments: readonly (SyntaxNode | undefined)[],
  spaces: Space,
  role: Role,
  object?: Expr,
): Expr {
  const { b } = file;
  let value = object;
  for (const [at, segment] of segments.entries()) {
    if (!segment || segment.type === 'decltype') {
      value = segment ? typeExpr(file, segment) : b.name('::', Space.Type);
      continue;
    }
    const token = tokenOf(segment);
    if (!token) return undefined;
    const isLast = at === segments.length - 1;
    const qualifierRole = /^[A-Z]/.test(token.text) ? Role.Type : Role.Mention;
    const use = isLast ? ([spaces, role] as const) : ([Space.Type, qualifierRole] as const);
    value = at === 0 && !object ? b.name(token, ...use) : b.member(value, token, ...use);
    const generic = segment.type === 'dependent_name' ? segment.firstChild! : segment;
    if (generic.type.startsWith('template_')) value = x.apply(value, templateArguments(file, generic));
  }
  return value;
}

export const nameExpr = (file: CFile, node: SyntaxNode, spaces: Space, role: Role): Expr =>
  pathExpr(file, segmentsOf(node), spaces, role);
