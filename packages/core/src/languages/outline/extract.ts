/** Reads a file by its language's table. Nothing is bound or typed: link/by-name.ts matches the names. */
import {
  DeclKind,
  docAbove,
  oneLine,
  signatureOf,
  type DeclDraft,
  type Expr,
  type FactsBuilder,
} from '../../facts/index.js';
import type { SyntaxNode } from '../../syntax/node.js';
import type { Declared, Named, Outline } from './table.js';

const RUNS = new Set(['Function', 'Method', 'Constructor', 'Macro']);
const VALUES = new Set(['Variable', 'Const']);

const kindOf = ({ label }: Declared): DeclKind =>
  RUNS.has(label!) ? DeclKind.Function : VALUES.has(label!) ? DeclKind.Variable : DeclKind.Type;

export function extractOutline(table: Outline, root: SyntaxNode, b: FactsBuilder): void {
  const taken = new Set<number>();
  let last: { decl: DeclDraft; span: { end: number; endLine: number }; holder: DeclDraft | undefined } | undefined;

  function refer({ name, of }: Named): Expr {
    if (!name?.text || taken.has(name.start)) return undefined;
    taken.add(name.start);
    return of === undefined ? b.name(name) : b.member(b.name(of), name);
  }

  function declare(node: SyntaxNode, found: Declared): void {
    const { name, of, body = node.field('body') } = found;
    const { start, end, line, endLine } = node;
    const [holder, span] = [b.decl, { start, end, line, endLine }];
    taken.add(name!.start);
    if (table.hasClauses && last?.decl.name === name!.text && last.holder === holder && RUNS.has(found.label!)) {
      Object.assign(last.span, { end, endLine });
      return b.reopen(last.decl, () => visitChildren(node));
    }
    const owner = of ? b.declare({ kind: DeclKind.Type, span, name: of, binding: false }) : undefined;
    const isMethod = found.label === 'Function' && holder?.kind === DeclKind.Type && holder.label !== 'Module';
    const decl = b.declare({
      kind: kindOf(found),
      label: isMethod ? 'Method' : found.label,
      span,
      name,
      owner,
      binding: false,
      signature: body ? signatureOf(node, body) : oneLine(node.text.split('\n', 1)[0]!),
      // A comment in configuration is often an earlier value.
      doc: table.outlinedAs === 'configuration' ? undefined : docAbove(node),
    });
    b.reopen(decl, () => visitChildren(node));
    last = decl.kind === DeclKind.Function ? { decl, span, holder } : undefined;
  }

  function visit(node: SyntaxNode): void {
    const { type } = node;
    const declared = table.declares[type]?.(node);
    if (declared && declared.name?.text) return declare(node, declared);
    const imported = table.imports?.[type]?.(node);
    if (imported) b.import(imported, node.line);
    const callee = !imported && table.calls?.[type]?.(node);
    if (callee) b.call(refer(callee));
    const used = table.uses?.[type]?.(node);
    if (used) refer(used);
    visitChildren(node);
  }

  function visitChildren(node: SyntaxNode): void {
    for (const child of node.children) visit(child);
  }

  visit(root);
}
