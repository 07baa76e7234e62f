/** What stands before a declaration: modifiers, attributes and its doc comment. */
import {
  BindingFlag,
  DeclFlag,
  docAbove,
  Role,
  signatureOf,
  Space,
  type BindingSpec,
  type DeclSpec,
  type Expr,
  type FactsBuilder,
} from '../../facts/index.js';
import type { SyntaxNode } from '../../syntax/node.js';
import { STANDARD_MODULE } from './modules.js';
import { argument } from './calls.js';
import { type } from './types.js';

export const attributesOf = (node: SyntaxNode): SyntaxNode[] =>
  node.child('modifiers')?.childrenOfType('attribute') ?? [];

export const hasAttribute = (node: SyntaxNode, ...names: string[]): boolean =>
  attributesOf(node).some(({ firstChild }) => names.includes(firstChild?.text ?? ''));

export type Head = Omit<DeclSpec, 'kind'> & { flags: DeclFlag; binding: BindingSpec };

export function headOf(b: FactsBuilder, node: SyntaxNode, body: SyntaxNode | undefined, spaces = Space.Any): Head {
  const words = node.child('modifiers')?.children.map(({ text }) => text) ?? [];
  const isPrivate = words.includes('private') || words.includes('fileprivate');
  const isStatic = words.includes('static') || words.includes('class') || (node.child('class') && node.child('func'));
  const isPublic = words.includes('public') || words.includes('open');
  const shared = BindingFlag.Exported | (b.scope.namespace === STANDARD_MODULE ? 0 : BindingFlag.Restricted);
  return {
    span: node,
    flags: (isPrivate ? DeclFlag.Private : 0) | (isStatic ? DeclFlag.Static : 0) | (isPublic ? DeclFlag.Exported : 0),
    binding: { spaces, flags: isPrivate ? BindingFlag.None : shared },
    signature: signatureOf(node, body, attributesOf(node).at(-1)?.end),
    doc: docAbove(node),
  };
}

/** An attribute is kept as a call with its arguments, but it uses its type rather than running it. */
export function attributes(b: FactsBuilder, node: SyntaxNode): Expr[] {
  return attributesOf(node).map((attribute) => {
    const [name, ...rest] = attribute.children;
    const written = type(b, name);
    const values = rest.filter((part) => part.type !== 'simple_identifier').map((part) => argument(b, part));
    const call = b.call(written, values);
    b.mark(written, Role.Type);
    return call;
  });
}
