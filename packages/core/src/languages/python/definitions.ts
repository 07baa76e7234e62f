/** What `def` and `class` have in common. */
import type { NodeLabel } from '@gitnexus/snapshot';
import type { DeclSpec } from '../../facts/scope-builder.js';
import type { DeclDraft } from '../../facts/drafts.js';
import { signatureOf, summarise } from '../../facts/text.js';
import { DeclFlag, Role, ScopeKind, type DeclKind } from '../../facts/vocabulary.js';
import type { SyntaxNode } from '../../syntax/node.js';
import { expression } from './expressions.js';
import { lastName, looksLikeClass, stringContent, type Walk } from './walk.js';

export interface Definition {
  node: SyntaxNode;
  /** With its decorators. */
  span: SyntaxNode;
  decorators: SyntaxNode[];
}

export function definitionOf(span: SyntaxNode): Definition {
  const node = span.field('definition') ?? span;
  const decorators = node === span ? [] : span.childrenOfType('decorator').flatMap((line) => line.firstChild ?? []);
  return { node, span, decorators };
}

export function commonSpec(
  w: Walk,
  { node, span }: Definition,
  kind: DeclKind,
  label?: NodeLabel,
): DeclSpec & { flags: DeclFlag } {
  const body = node.field('body');
  const name = node.field('name');
  const text = name?.text ?? '';
  const docstring = stringContent(
    body?.firstChild?.type === 'expression_statement' ? body.firstChild.firstChild : body,
  );
  const isDunder = text.startsWith('__') && text.endsWith('__');
  const isPublic = w.frame.scope.kind !== ScopeKind.Function && (isDunder || !text.startsWith('_'));
  const isMangled = w.frame.scope.kind === ScopeKind.Type && text.startsWith('__') && !isDunder;
  // Comments may stand between the colon and the body.
  const colon = node.allChildren.findLast((child) => child.type === ':');
  return {
    kind,
    label,
    span,
    name,
    flags: (isPublic ? DeclFlag.Exported : 0) | (isMangled ? DeclFlag.Private : 0),
    signature: signatureOf(node, colon ?? body),
    doc: docstring ? summarise(docstring.text) : '',
  };
}

const ACCESSOR_DECORATORS = new Set(['getter', 'setter', 'deleter']);

export function decorate(w: Walk, decl: DeclDraft, decorators: readonly SyntaxNode[]): void {
  w.seenFrom(decl.outer, () => {
    for (const node of decorators) {
      if (ACCESSOR_DECORATORS.has(lastName(node)) && node.firstChild?.text === decl.name) {
        w.b.mark(expression(w, node.firstChild), Role.Mention);
        continue;
      }
      const value = expression(w, node);
      // A class, such as `cached_property`, turns the definition into an object rather than wrapping its calls.
      const makesObject = decl.flags & DeclFlag.Getter || looksLikeClass(lastName(node));
      if (node.type !== 'call' && !makesObject) w.b.call(value);
      decl.decorators.push(value);
    }
  });
}
