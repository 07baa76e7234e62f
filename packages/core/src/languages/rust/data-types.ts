/** Structs, unions and enums. */
import type { DeclDraft, Expr } from '../../facts/drafts.js';
import * as x from '../../facts/expressions.js';
import { oneLine } from '../../facts/text.js';
import { DeclFlag, DeclKind, Space } from '../../facts/vocabulary.js';
import type { SyntaxNode } from '../../syntax/node.js';
import { attributeName, decoratorsOf, describeItem, type Attributes } from './attributes.js';
import { expression } from './expressions.js';
import { nameAt, VALUES, type RustFile } from './file.js';
import { payloadName } from './patterns.js';
import { declareGenerics, typeExpr } from './types.js';

/** The fields of `{ a: A }` by name, and those of `(A, B)` by position. */
function fieldsOf(file: RustFile, list: SyntaxNode | undefined): [name: string, type: Expr][] {
  if (list?.type === 'ordered_field_declaration_list')
    return list.fields('type').map((type, position) => [String(position), typeExpr(file, type)]);
  return (list?.childrenOfType('field_declaration') ?? []).map((field) => [
    nameAt(field.field('name'))?.text ?? '',
    typeExpr(file, field.field('type')),
  ]);
}

/** Declares a field, a constant or a static. */
export function declareVariable(
  file: RustFile,
  node: SyntaxNode,
  attributes: Attributes,
  label: 'Property' | 'Const' | 'Static',
): DeclDraft {
  const isField = label === 'Property';
  const item = describeItem(node, attributes, isField ? Space.Value : VALUES);
  const name = node.field('name')?.text === '_' ? undefined : item.name;
  return file.b.declare({ ...item, name, kind: DeclKind.Variable, label }, (decl) => {
    const type = typeExpr(file, node.field('type'));
    const value = expression(file, node.field('value'));
    decl.typeText = oneLine(node.field('type')?.text ?? '');
    file.expectType(value, type);
    x.expect(value, x.instanceOf(type));
    if (decl.binding) Object.assign(decl.binding, { type, value });
  });
}

function declareVariant(file: RustFile, node: SyntaxNode, owner: DeclDraft): void {
  const { b } = file;
  const payload = node.field('body');
  const isTuple = payload?.type === 'ordered_field_declaration_list';
  const type = x.apply(x.declared(owner), owner.typeParameters);
  const item = describeItem(node, [], VALUES, owner.flags & DeclFlag.Exported);
  const kind = isTuple ? DeclKind.Function : DeclKind.Variable;
  const binding = { spaces: VALUES, type: isTuple ? undefined : type };
  b.declare({ ...item, kind, binding, label: 'Const' }, (decl) => {
    for (const [name, fieldType] of fieldsOf(file, payload)) {
      b.bind(payloadName(decl.name, name), { scope: owner.body, spaces: Space.Value, type: fieldType });
      if (isTuple) b.parameter(name, { type: fieldType ?? x.unknown() });
    }
    expression(file, node.field('value'));
    // Calling a tuple variant infers the enum's type arguments.
    if (isTuple) Object.assign(decl, { type, typeParameters: owner.typeParameters });
  });
}

/** A struct is written out as if a constructor took its fields, which is how its type arguments are inferred. */
function declareLiteralForm({ b }: RustFile, struct: DeclDraft): void {
  const fields = [...struct.body!.bindings!.values()].flat().filter(({ spaces }) => spaces === Space.Value);
  const spec = { span: struct.span, label: 'Constructor', name: '<literal>', flags: DeclFlag.Hidden } as const;
  b.declare({ ...spec, kind: DeclKind.Function }, () => {
    for (const { name, type } of fields) b.parameter(name, { type: type ?? x.unknown() });
  });
}

export function declareDataType(
  file: RustFile,
  node: SyntaxNode,
  attributes: Attributes,
  label: 'Struct' | 'Enum' | 'Union',
): void {
  const { b } = file;
  const body = node.field('body');
  const isTuple = body?.type === 'ordered_field_declaration_list';
  // Twins for different configurations are one type.
  const flags = attributes.some((one) => attributeName(one) === 'cfg') ? DeclFlag.Partial : DeclFlag.None;
  const item = describeItem(node, attributes, isTuple || !body ? Space.Any : Space.Type, flags);
  b.declare({ ...item, kind: DeclKind.Type, label }, (decl) => {
    decl.decorators = decoratorsOf(file, attributes);
    declareGenerics(file, node);
    if (isTuple) for (const [name, type] of fieldsOf(file, body)) b.bind(name, { spaces: Space.Value, type });
    const above: SyntaxNode[] = [];
    for (const member of body?.children ?? []) {
      if (member.type === 'attribute_item') above.push(member);
      else if (member.type === 'field_declaration')
        declareVariable(file, member, [], 'Property').decorators = decoratorsOf(file, above.splice(0));
      else if (member.type === 'enum_variant') declareVariant(file, member, decl);
    }
    if (label === 'Struct' && decl.typeParameters.length > 0) declareLiteralForm(file, decl);
  });
}
