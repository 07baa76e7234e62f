/** What a module offers to others. */
import { BindingFlag, DeclFlag, DeclKind, Role, Space, WILDCARD } from '../../facts/vocabulary.js';
import type { SyntaxNode } from '../../syntax/node.js';
import { expression } from './expressions.js';
import { stringContent, type Walk } from './walk.js';

const NAME_LISTS = new Set(['list', 'tuple', 'expression_list', 'binary_operator', 'parenthesized_expression']);

/** Adds the names in `node` to `__all__`. */
export function extendExportList(w: Walk, node: SyntaxNode | undefined): undefined {
  const list = (w.exportList ??= { names: new Set(), open: false });
  const name = stringContent(node);
  if (name) {
    list.names.add(name.text);
    w.b.name(name, Space.Any, Role.Mention);
  } else if (node && NAME_LISTS.has(node.type)) {
    for (const item of node.children) extendExportList(w, item);
  } else {
    list.open = true;
    expression(w, node);
  }
}

/** Any top-level name can be imported. `__all__`, or else a leading underscore, only limits `import *`. */
export function finishModule({ module, exportList, started }: Walk): void {
  for (const [name, group] of module.scope.bindings ?? []) {
    const byConvention = (exportList?.open ?? true) && !name.startsWith('_');
    const isPublic = name === WILDCARD || byConvention || exportList?.names.has(name);
    for (const binding of group) {
      binding.flags |= BindingFlag.Exported | (isPublic ? 0 : BindingFlag.NoWildcard);
      const { decl } = binding;
      if (!decl) continue;
      decl.flags = isPublic ? decl.flags | DeclFlag.Exported : decl.flags & ~DeclFlag.Exported;
      if (decl.kind === DeclKind.Function && (name === 'main' || started.has(name))) decl.flags |= DeclFlag.EntryPoint;
    }
  }
}
