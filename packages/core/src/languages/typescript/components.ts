/** What is particular to the scripts of Vue and Svelte files. The file itself is the component. */
import type { DeclDraft, Expr } from '../../facts/drafts.js';
import * as x from '../../facts/expressions.js';
import { Op } from '../../facts/vocabulary.js';
import type { SyntaxNode } from '../../syntax/node.js';
import { expression } from './expressions.js';
import { memberOf, type Reader } from './reader.js';
import { unwrapped } from './syntax.js';

/** Vue's own tags, which no file declares. */
const BUILT_IN_TAGS = /^(Transition(Group)?|KeepAlive|Teleport|Suspense|Component|Router(Link|View))$/;

export const isComponentFile = (path: string): boolean => /\.(vue|svelte)$/i.test(path);

export function scriptGrammar(text: string): string {
  const language = /<script\b[^>]*\blang=["']?(tsx|ts)/.exec(text)?.[1];
  return language === 'ts' ? 'typescript' : (language ?? 'javascript');
}

/** Reads a statement that stands for a component's tag as a call, and tells whether it was one. */
export function componentTag(r: Reader, node: SyntaxNode): boolean {
  const { start, end, line } = node;
  if (r.source.text[start - 1] !== '<') return false;
  if (node.type !== 'identifier') r.b.call(expression(r, node));
  else {
    const text = node.text.replace(/(?:^|_)([a-z\d])/g, (_, letter: string) => letter.toUpperCase());
    if (!BUILT_IN_TAGS.test(text)) r.b.call(r.b.name({ text, start, end, line }));
  }
  return true;
}

const shapeOf = (value: Expr): DeclDraft | undefined =>
  value?.op === Op.Declared ? (value.a as DeclDraft) : undefined;

/**
 * Reads `export default { methods, computed }`, also inside `defineComponent`, and tells whether it was that. Vue puts
 * those members on `this` and in the template's scope.
 */
export function componentOptions(r: Reader, exported: SyntaxNode | undefined): boolean {
  const node = unwrapped(exported);
  const isCall = node?.type === 'call_expression';
  if ((isCall ? node.field('arguments')?.firstChild : node)?.type !== 'object') return false;
  const first = r.b.file.decls.length;
  const value = expression(r, node);
  const options = shapeOf(isCall ? (value?.b as Expr[] | undefined)?.[0] : value);
  if (!options) return true;
  const groups = ['methods', 'computed', 'watch'].map((key) => shapeOf(memberOf(options, key)?.value));
  for (const group of groups.slice(0, 2)) {
    if (!group) continue;
    options.supertypes.push(x.typeOf(x.declared(group)));
    r.b.wildcard(x.declared(group));
  }
  for (const { parent, body } of r.b.file.decls.slice(first)) {
    if (parent && groups.includes(parent) && body?.self) body.self = x.declared(options);
  }
  return true;
}
