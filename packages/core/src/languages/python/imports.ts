import type { Expr } from '../../facts/drafts.js';
import { BindingFlag, RefFlag, Role, ScopeKind, Space } from '../../facts/vocabulary.js';
import type { SyntaxNode } from '../../syntax/node.js';
import type { Walk } from './walk.js';

const specifierOf = (node: SyntaxNode | undefined): string => node?.text.replace(/[\s\\]/g, '') ?? '';

function load(w: Walk, specifier: string, { line }: SyntaxNode): Expr {
  const timing = w.frame.scope.kind === ScopeKind.Function ? RefFlag.Lazy : RefFlag.None;
  return w.b.import(specifier, line, w.section === 'type-checking' ? RefFlag.TypeOnly : timing);
}

function bindImport(w: Walk, name: string, origin: string, value: Expr): void {
  const scope = w.frame.outerNames.has(name) ? w.module.scope : w.frame.scope;
  w.b.bind(name, { value, flags: BindingFlag.Alias, scope });
  w.frame.bound.add(name);
  // Of `try: from typing import X` and its fallback, the first says what X is.
  if (!w.origins.has(name)) w.origins.set(name, origin);
}

export function importStatement(w: Walk, node: SyntaxNode): void {
  for (const item of node.fields('name')) {
    const specifier = specifierOf(item.field('name') ?? item);
    const module = load(w, specifier, item);
    const alias = item.field('alias')?.text;
    const top = specifier.split('.')[0]!;
    if (alias) bindImport(w, alias, specifier, module);
    else bindImport(w, top, top, top === specifier ? module : load(w, top, item));
  }
}

/** Whether the file is the `__init__.py` of the package that `specifier` names. */
function isOwnPackage({ path }: Walk, specifier: string): boolean {
  const folder = specifier === '.' ? '' : `/${specifier.replaceAll('.', '/')}`;
  return `/${path}`.replace(/i$/, '').endsWith(`${folder}/__init__.py`);
}

export function importFromStatement(w: Walk, node: SyntaxNode): void {
  const { b } = w;
  const specifier = specifierOf(node.field('module_name'));
  if (node.child('wildcard_import')) return b.wildcard(load(w, specifier, node));
  const isOwn = w.frame === w.module && isOwnPackage(w, specifier);
  let module: Expr;
  for (const item of node.fields('name')) {
    const name = (item.field('name') ?? item).firstChild;
    if (!name) continue;
    const alias = item.field('alias');
    const origin = specifier.endsWith('.') ? specifier + name.text : `${specifier}.${name.text}`;
    // A package that imports a new name from itself can only mean its submodule.
    const value =
      isOwn && !w.frame.bound.has(name.text)
        ? load(w, origin, item)
        : b.member((module ??= load(w, specifier, node)), name, Space.Any, Role.Import);
    if (module && alias?.text === name.text) b.member(module, alias, Space.Any, Role.Mention);
    bindImport(w, (alias ?? name).text, origin, value);
  }
}
