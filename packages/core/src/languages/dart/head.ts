/** What every declaration has: a span with its annotations, a doc comment and a visibility. */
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
import type { SyntaxNode, Token } from '../../syntax/node.js';
import { argumentsOf } from './calls.js';
import { expression } from './expressions.js';

/** A member's annotations stand before it, and a type's inside it. */
function annotationsOf(node: SyntaxNode): SyntaxNode[] {
  const found = node.childrenOfType('annotation');
  for (let above = node.previous; above && /annotation|comment/.test(above.type); above = above.previous)
    if (above.type === 'annotation') found.unshift(above);
  return found;
}

export function annotations(b: FactsBuilder, node: SyntaxNode): Expr[] {
  return annotationsOf(node).map((annotation) => {
    const name = expression(b, annotation.field('name'));
    const call = b.call(name, argumentsOf(b, annotation.child('arguments')));
    b.mark(name, Role.Read);
    return call;
  });
}

type Head = Omit<DeclSpec, 'kind'> & { flags: DeclFlag; binding: BindingSpec };

export function headOf(node: SyntaxNode, name: Token | undefined, body?: SyntaxNode, spaces = Space.Value): Head {
  const isPrivate = name?.text.startsWith('_');
  const written = annotationsOf(node);
  const { start, line } = written[0] ?? node;
  return {
    name,
    span: { start, line, end: node.end, endLine: node.endLine },
    signature: signatureOf(node, body, Math.max(node.start, written.at(-1)?.end ?? 0)),
    doc: docAbove(node, ['annotation']),
    flags: isPrivate ? DeclFlag.None : DeclFlag.Exported,
    binding: { spaces, flags: BindingFlag.Exported | (isPrivate ? BindingFlag.Restricted : 0) },
  };
}
