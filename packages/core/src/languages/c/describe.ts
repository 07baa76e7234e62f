import type { DeclSpec } from '../../facts/scope-builder.js';
import { docAbove, signatureOf } from '../../facts/text.js';
import type { SyntaxNode } from '../../syntax/node.js';

const WRAPPERS = new Set(['template_declaration', 'type_definition', 'declaration', 'field_declaration']);

/** The span, signature and doc comment of a declaration, with the `template` or `typedef` around it. */
export function describe(node: SyntaxNode, body?: SyntaxNode): Pick<DeclSpec, 'span' | 'signature' | 'doc'> {
  let whole = node;
  while (WRAPPERS.has(whole.parent?.type ?? '')) whole = whole.parent!;
  return { span: whole, signature: signatureOf(whole, body ?? node.child(';')), doc: docAbove(whole) };
}
