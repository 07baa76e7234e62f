/** Traits and `impl` blocks. A trait's associated types are its last type parameters, given by name. */
import type { Expr } from '../../facts/drafts.js';
import * as x from '../../facts/expressions.js';
import { DeclKind, Op, Role, Space } from '../../facts/vocabulary.js';
import type { SyntaxNode } from '../../syntax/node.js';
import { describeItem, type Attributes } from './attributes.js';
import type { RustFile } from './file.js';
import { lastName } from './paths.js';
import { statements } from './statements.js';
import { boundsOf, declareGenerics, typeExpr } from './types.js';

function withAssociatedTypes(file: RustFile, names: readonly string[], body: () => void): void {
  const outer = file.associatedTypes;
  file.associatedTypes = new Set(names);
  body();
  file.associatedTypes = outer;
}

export function declareTrait(file: RustFile, node: SyntaxNode, attributes: Attributes): void {
  const { b } = file;
  const associated = node.field('body')?.childrenOfType('associated_type') ?? [];
  b.declare({ ...describeItem(node, attributes, Space.Type), kind: DeclKind.Type, label: 'Trait' }, () =>
    withAssociatedTypes(
      file,
      associated.map((type) => lastName(type.field('name'))),
      () => {
        declareGenerics(file, node);
        for (const type of associated)
          b.typeParameter(lastName(type.field('name')), x.intersection(boundsOf(file, type.field('bounds'))));
        for (const supertrait of boundsOf(file, node.field('bounds'))) b.inherit(supertrait);
        statements(file, node.field('body'));
      },
    ),
  );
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

function withArguments(trait: Expr, more: readonly Expr[]): Expr {
  return trait?.op === Op.Apply ? x.apply(trait.a as Expr, [...(trait.b as Expr[]), ...more]) : x.apply(trait, more);
}

export function declareImpl(file: RustFile, node: SyntaxNode): void {
  const { b } = file;
  const target = node.field('type');
  b.declare({ kind: DeclKind.Extension, span: node, name: targetName(target) }, (decl) => {
    declareGenerics(file, node);
    decl.type = b.mark(typeExpr(file, target), Role.Mention);
    const trait = typeExpr(file, node.field('trait'));
    withAssociatedTypes(file, [], () => statements(file, node.field('body')));
    if (!trait || node.child('!')) return;
    const associated = [...(decl.body!.bindings?.values() ?? [])]
      .flat()
      .filter((member) => member.decl?.kind === DeclKind.Alias)
      .map((member) => x.named(member.name, member.decl!.type));
    b.inherit(x.implemented(withArguments(trait, associated)));
  });
}
