/** The few pieces of source text that facts keep. */
import type { SyntaxNode } from '../syntax/node.js';

const MAX_SIGNATURE_LENGTH = 240;
const MAX_DOC_LENGTH = 240;

export const oneLine = (text: string): string =>
  text
    .slice(0, MAX_SIGNATURE_LENGTH * 4)
    .replace(/\s+/g, ' ')
    .trim()
    .slice(0, MAX_SIGNATURE_LENGTH);

/** A declaration's text from `from` (its start by default, or after its decorators) up to its body. */
export function signatureOf(node: SyntaxNode, body: SyntaxNode | undefined, from = node.start): string {
  return oneLine(node.text.slice(from - node.start, (body?.start ?? node.end) - node.start));
}

/** The first paragraph of a comment or docstring, without its markers. */
export function summarise(comment: string): string {
  const lines = comment
    .slice(0, MAX_DOC_LENGTH * 4)
    .split(/\r?\n/)
    .map((line) => line.replace(/^\s*(\/\*+!?|\/\/+!?|\*+(?!\/)|#+)|\*+\/\s*$|<\/?summary>/g, '').trim());
  const first = lines.findIndex(Boolean);
  const end = lines.findIndex((line, at) => at >= first && (line === '' || line.startsWith('@')));
  return lines
    .slice(first, end < 0 ? undefined : end)
    .join(' ')
    .slice(0, MAX_DOC_LENGTH);
}

/** The summary of the comments directly above `node`, looking past siblings of the types in `skip`. */
export function docAbove(node: SyntaxNode, skip: readonly string[] = []): string {
  const comments: string[] = [];
  let line = node.line;
  for (let above = node.previous; above && above.endLine >= line - 1; above = above.previous) {
    if (above.type.endsWith('comment')) {
      const before = above.previous;
      if (before && before.endLine === above.line && !before.type.endsWith('comment') && before.text.trim()) break;
      comments.unshift(above.text.trimEnd());
    } else if (!skip.includes(above.type)) break;
    line = above.line;
  }
  return comments.length > 0 ? summarise(comments.join('\n')) : '';
}
