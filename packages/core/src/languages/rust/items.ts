import * as x from '../../facts/expressions.js';
import { DeclKind, Space } from '../../facts/vocabulary.js';
import type { SyntaxNode } from '../../syntax/node.js';
import { describeItem, type Attributes } from './attributes.js';
import { declareDataType, declareVariable } from './data-types.js';
import type { RustFile } from './file.js';
import { declareFunction } from './functions.js';
import { declareMacro } from './macros.js';
import { statements } from './statements.js';
import { declareImpl, declareTrait } from './traits.js';
import { boundsOf, declareGenerics, typeExpr } from './types.js';
import { declareExternCrate, declareModule, declareUse } from './uses.js';

function declareAlias(file: RustFile, node: SyntaxNode, attributes: Attributes): void {
  const { b } = file;
  // An `impl`'s associated type is no symbol that anyone looks for.
  const label = b.scope.decl?.kind === DeclKind.Extension ? undefined : 'TypeAlias';
  b.declare({ ...describeItem(node, attributes, Space.Type), kind: DeclKind.Alias, label }, (decl) => {
    declareGenerics(file, node);
    if (node.type === 'type_item') decl.type = typeExpr(file, node.field('type')) ?? x.unknown();
    else if (decl.binding) decl.binding.type = x.intersection(boundsOf(file, node.field('bounds')));
  });
}

const ITEMS = new Map<string, (file: RustFile, node: SyntaxNode, attributes: Attributes) => void>([
  ['function_item', declareFunction],
  ['function_signature_item', declareFunction],
  ['struct_item', (...item) => declareDataType(...item, 'Struct')],
  ['enum_item', (...item) => declareDataType(...item, 'Enum')],
  ['union_item', (...item) => declareDataType(...item, 'Union')],
  ['const_item', (...item) => declareVariable(...item, 'Const')],
  ['static_item', (...item) => declareVariable(...item, 'Static')],
  ['type_item', declareAlias],
  ['trait_item', declareTrait],
  ['impl_item', declareImpl],
  ['mod_item', declareModule],
  ['foreign_mod_item', (file, node) => statements(file, node.field('body'))],
  ['use_declaration', declareUse],
  ['extern_crate_declaration', declareExternCrate],
  ['macro_definition', declareMacro],
  ['associated_type', declareAlias],
  ['inner_attribute_item', () => {}],
]);

/** Gives false for a node that is no item. */
export function declareItem(file: RustFile, node: SyntaxNode, attributes: Attributes): boolean {
  const declare = ITEMS.get(node.type);
  declare?.(file, node, attributes);
  return declare !== undefined;
}
