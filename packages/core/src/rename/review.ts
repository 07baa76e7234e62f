/** The matches of the old name that the facts say nothing about. */
import { BindingFlag, DeclKind, ScopeKind } from '../facts/vocabulary.js';
import { extensionOf } from '../languages/registry.js';
import type { LinkedFile } from '../link/model.js';
import { SyntaxNode } from '../syntax/node.js';
import type { SourceParser } from '../syntax/parser.js';

/** From the likeliest to break the code to the least. */
export const REVIEW_REASONS = [
  'shared',
  'unresolved',
  'implicit',
  'structural',
  'code',
  'unindexed',
  'alias',
  'string',
  'comment',
  'text',
] as const;

export type ReviewReason = (typeof REVIEW_REASONS)[number];

export interface ReviewSite {
  path: string;
  start: number;
  reason: ReviewReason;
}

/** The types of the nodes around an offset, innermost first. */
function typesAround(root: SyntaxNode, offset: number): string[] {
  const types: string[] = [];
  for (let node: SyntaxNode | undefined = root; node;) {
    types.unshift(node.type);
    node = node.allChildren.find(({ start, end }) => start <= offset && offset < end);
  }
  return types;
}

/** The stretches of the functions that have a plain variable or parameter of this name. */
function functionsWithLocal(file: LinkedFile, name: string): { start: number; end: number }[] {
  const found = [];
  for (let id = 1; id <= file.facts.bindings.count; id++) {
    const binding = file.binding(id);
    // PHP's variables are bound with their `$`.
    if (binding.name.replace(/^\$/, '') !== name.replace(/^\$/, '') || binding.decl || binding.is(BindingFlag.Alias))
      continue;
    let { scope } = binding;
    while (scope !== 0 && file.scopeKind(scope) === ScopeKind.Block) scope = file.outerScope(scope);
    const owner = scope === 0 ? undefined : file.scopeDecl(scope);
    if (owner?.kind === DeclKind.Function) found.push(owner);
  }
  return found;
}

/** Tells comments and strings from code. Local variables are other symbols, and are left out. */
export async function classify(
  parser: SourceParser,
  file: LinkedFile,
  text: string,
  name: string,
  offsets: readonly number[],
): Promise<ReviewSite[]> {
  const { path, language } = file;
  const prepared = language.prepare?.({ path, text }) ?? {};
  const tree = await parser.parse(prepared.grammar ?? language.extensions[extensionOf(path)]!, prepared.text ?? text);
  const locals = functionsWithLocal(file, name);
  return offsets.flatMap((start): ReviewSite[] => {
    const [inner = '', outer = ''] = tree ? typesAround(new SyntaxNode(tree), start) : [];
    if (inner.includes('comment') || outer.includes('comment')) return [{ path, start, reason: 'comment' }];
    if (/string|heredoc|jsx_text|regex/.test(inner)) return [{ path, start, reason: 'string' }];
    const isBare = !/property_identifier$|field_identifier$/.test(inner) || inner.startsWith('shorthand');
    const isMember = /(?:[^.]\.|->|::)\s*$/.test(text.slice(Math.max(0, start - 80), start));
    const isLocal = isBare && !isMember && locals.some((owner) => owner.start <= start && start < owner.end);
    return isLocal ? [] : [{ path, start, reason: 'code' }];
  });
}
