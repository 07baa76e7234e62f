/** Traits and `impl` blocks. */
import * as x from '../../facts/expressions.js';
import { DeclKind, Role, Space } from '../../facts/vocabulary.js';
import type { SyntaxNode } from '../../syntax/node.js';
import { describeItem, type Attributes } from './attributes.js';
import type { RustFile } from './file.js';
import { lastName } from './paths.js';
import { statements } from './statements.js';
import { boundsOf, declareGenerics, typeExpr } from './types.js';

export function declareTrait(file: RustFile, node: SyntaxNode, attributes: Attributes): void {
  const { b } = file;
  b.declare({ ...describeItem(node, attributes, Space.Type), kind: DeclKind.Type, label: 'Trait' }, () => {
    declareGenerics(file, node);
    for (const supertrait of boundsOf(file, node.field('bounds'))) b.inherit(supertrait);
    statements(file, node.field('body'));
  });
}

/** The name under which the members of `impl … for Type` are filed. */
function targetName(type: SyntaxNode | undefined): string {
  switch (type?.type) {
    case 'reference_type':
    case 'pointer_type':
      return targetName(type.field('type'));
    case 'dynamic_type':
      return targetName(type.field('trait'));
    case 'bounded_type':
      return targetName(type.firstChild);
    case 'array_type':
      return 'slice';
    case 'tuple_type':
    case 'unit_type':
      return 'tuple';
    case 'function_type':
      return 'fn';
    default:
      return lastName(type);
  }
}

export function declareImpl(file: RustFile, node: SyntaxNode): void {
  const { b } = file;
  const target = node.field('type');
  b.declare({ kind: DeclKind.Extension, span: node, name: targetName(target) }, (decl) => {
    declareGenerics(file, node);
    const type = b.mark(typeExpr(file, target), Role.Mention);
    // What a raw pointer can do, its target cannot.
    decl.type = target?.type === 'pointer_type' ? x.builtin('pointer') : type;
    const trait = typeExpr(file, node.field('trait'));
    if (trait && !node.child('!')) b.inherit(x.implemented(trait));
    statements(file, node.field('body'));
  });
}
