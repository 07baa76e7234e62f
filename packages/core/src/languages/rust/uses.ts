/** `use` trees, `extern crate` and `mod`. */
import type { Expr } from '../../facts/drafts.js';
import { BindingFlag, DeclKind, Role, Space } from '../../facts/vocabulary.js';
import type { SyntaxNode } from '../../syntax/node.js';
import { attributeValue, describeItem, type Attributes } from './attributes.js';
import { nameAt, VALUES, visibility, type RustFile } from './file.js';
import { moduleSpecifier } from './module-tree.js';
import { keywordRoot, segmentsOf } from './paths.js';
import { statements } from './statements.js';

/** The path before a `{…}` list: what it names, and its first and last segments. */
interface Prefix {
  value: Expr;
  root: string;
  last: string;
  length: number;
}

function extend(file: RustFile, prefix: Prefix | undefined, path: SyntaxNode | undefined, isLeaf: boolean): Prefix {
  const { b } = file;
  const segments = segmentsOf(path);
  const isAbsolute = !prefix && !segments[0];
  const [module, keywords] = prefix ? [] : keywordRoot(file, segments);
  let result = prefix ?? { value: module, root: keywords ? 'crate' : '', last: '', length: keywords ?? 0 };
  for (const segment of segments.slice(keywords)) {
    const name = nameAt(segment);
    if (!name || name.text === 'self') continue;
    const isLast = isLeaf && segment === segments.at(-1);
    const spaces = isLast ? Space.Any | Space.Macro : Space.Type;
    const value =
      result.length > 0
        ? b.member(result.value, name, spaces, isLast ? Role.Import : Role.Mention)
        : // In `use log;` the name is the crate's, not the one that is being declared.
          b.name(isAbsolute || isLast ? `::${name.text}` : name, Space.Type, Role.Mention);
    result = { value, root: result.root || name.text, last: name.text, length: result.length + 1 };
  }
  return result;
}

function bindUse(file: RustFile, path: Prefix, alias: SyntaxNode | undefined, flags: BindingFlag): void {
  const name = alias ? nameAt(alias)?.text : path.last;
  if (!name || name === '_') return;
  if (path.length > 1) file.useRoots.set(name, path.root);
  // `use parse::parse` brings in a function, and must not hide the module that it comes from.
  const spaces = name === path.root && path.length > 1 ? VALUES : Space.Any;
  file.uses.push(file.b.bind(name, { value: path.value, spaces, flags: flags | BindingFlag.Alias }));
}

function useTree(file: RustFile, tree: SyntaxNode | undefined, prefix: Prefix | undefined, flags: BindingFlag): void {
  switch (tree?.type) {
    case undefined:
      return;
    case 'use_list':
      return tree.children.forEach((branch) => useTree(file, branch, prefix, flags));
    case 'scoped_use_list': {
      const path = tree.field('path');
      // `a::b::{self}` imports the module itself.
      const isLeaf = tree.field('list')?.child('self') !== undefined;
      return useTree(file, tree.field('list'), path ? extend(file, prefix, path, isLeaf) : prefix, flags);
    }
    case 'use_wildcard':
      return file.b.wildcard((tree.firstChild ? extend(file, prefix, tree.firstChild, true) : prefix)?.value, flags);
    case 'use_as_clause':
      return bindUse(file, extend(file, prefix, tree.field('path'), true), tree.field('alias'), flags);
    default:
      bindUse(file, extend(file, prefix, tree, true), undefined, flags);
  }
}

export function declareUse(file: RustFile, node: SyntaxNode): void {
  useTree(file, node.field('argument'), undefined, visibility(node));
}

export function declareExternCrate(file: RustFile, node: SyntaxNode): void {
  const name = node.field('name')?.text;
  if (!name) return;
  const value = file.b.name(name === 'self' ? 'crate' : `::${name}`, Space.Type);
  const flags = visibility(node) | BindingFlag.Alias;
  file.b.bind(node.field('alias')?.text ?? name, { value, spaces: Space.Type, flags });
}

/** A `use` cannot tell what kind of thing it names, so it gives way to an item of the same name. */
export function settleUses({ uses }: RustFile): void {
  const imported = new Set(uses);
  for (const use of uses) {
    for (const other of use.scope.bindings!.get(use.name)!) if (!imported.has(other)) use.spaces &= ~other.spaces;
  }
}

export function declareModule(file: RustFile, node: SyntaxNode, attributes: Attributes): void {
  const { b, modules } = file;
  const name = nameAt(node.field('name'));
  if (!name) return;
  const path = attributeValue(attributes, 'path');
  const body = node.field('body');
  if (!body) {
    const specifier = moduleSpecifier({ folders: modules.map(({ folder }) => folder), name: name.text, path });
    const flags = visibility(node) | BindingFlag.Alias;
    b.bind(name.text, { value: b.import(specifier, node.line), spaces: Space.Type, flags });
    return;
  }
  b.declare({ ...describeItem(node, attributes, Space.Type), kind: DeclKind.Namespace, label: 'Module' }, () => {
    modules.push({ name: name.text, folder: path ?? name.text });
    statements(file, body);
    modules.pop();
  });
}
