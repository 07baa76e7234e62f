/** Interfaces, aliases, enums and namespaces. */
import type { DeclDraft, Expr } from '../../facts/drafts.js';
import * as x from '../../facts/expressions.js';
import { oneLine, signatureOf } from '../../facts/text.js';
import { BindingFlag, DeclFlag, DeclKind, Op, RefFlag, Role, Space } from '../../facts/vocabulary.js';
import type { SyntaxNode } from '../../syntax/node.js';
import { LIBRARY_ROOT } from '../language.js';
import { expression } from './expressions.js';
import { members } from './members.js';
import { declarationNaming, specOf } from './naming.js';
import { GLOBALS, NAMESPACE_SPACE, type Placement, type Reader } from './reader.js';
import { statements } from './statements.js';
import { keyToken, stringOf } from './syntax.js';
import { type, typeParameters } from './types.js';

/** Interfaces and classes of one name in one scope are one type, and namespaces one namespace. */
export function mergeWithNamesakes(decl: DeclDraft): void {
  const types = decl.outer.bindings?.get(decl.name)?.filter((binding) => binding.decl?.kind === decl.kind) ?? [];
  if (types.length > 1 || decl.outer.namespace) for (const binding of types) binding.decl!.flags |= DeclFlag.Partial;
}

export function interfaceDeclaration(r: Reader, node: SyntaxNode, placement: Placement): void {
  const body = node.field('body');
  const spec = specOf(DeclKind.Type, declarationNaming(node, placement, 'Interface', Space.Type));
  const decl = r.b.declare({ ...spec, signature: signatureOf(node, body) }, (decl) => interfaceBody(r, decl, node));
  mergeWithNamesakes(decl);
  // A global interface mostly adds to one of the runtime's, whose other members are external.
  if (decl.outer.namespace === GLOBALS && !r.source.path.startsWith(LIBRARY_ROOT))
    decl.supertypes.push(x.builtin(`${GLOBALS}.${decl.name}`));
}

function interfaceBody(r: Reader, decl: DeclDraft, node: SyntaxNode): void {
  typeParameters(r, node);
  for (const parent of node.child('extends_type_clause')?.children ?? []) r.b.inherit(type(r, parent));
  members(r, decl, node.field('body'), true);
}

export function aliasDeclaration(r: Reader, node: SyntaxNode, placement: Placement): void {
  const spec = specOf(DeclKind.Alias, declarationNaming(node, placement, 'TypeAlias', Space.Type));
  r.b.declare({ ...spec, signature: oneLine(node.text).replace(/;$/, '') }, (decl) => {
    typeParameters(r, node);
    decl.type = type(r, node.field('value'));
  });
}

/** An initialiser sees the earlier members by their bare names. */
function enumValue(r: Reader, node: SyntaxNode | undefined): Expr {
  const { b } = r;
  if (!node || node.type === 'string' || node.type === 'number') return expression(r, node);
  const members = b.scope.bindings;
  const own = x.declared(b.decl!);
  return b.block(() => {
    for (const word of new Set(node.text.match(/[\p{ID_Continue}$]+/gu)))
      if (members?.has(word)) b.bind(word, { flags: BindingFlag.Alias, value: b.member(own, word) });
    return expression(r, node);
  });
}

export function enumDeclaration(r: Reader, node: SyntaxNode, placement: Placement): void {
  const { b } = r;
  const body = node.field('body');
  const spec = specOf(DeclKind.Type, declarationNaming(node, placement, 'Enum', Space.Any));
  b.declare({ ...spec, signature: signatureOf(node, body) }, () => {
    for (const entry of body?.children ?? []) {
      const name = keyToken(entry.field('name') ?? entry);
      const given = enumValue(r, entry.field('value'));
      // A distinct literal lets a member tell the parts of a union apart.
      const value = given?.op === Op.Literal ? given : x.literal('Number', name?.text);
      b.declare({
        kind: DeclKind.Variable,
        label: 'Property',
        name,
        span: entry,
        flags: DeclFlag.Static,
        binding: { value },
      });
    }
  });
}

export function namespaceDeclaration(r: Reader, node: SyntaxNode, placement: Placement): void {
  const name = node.field('name');
  const code = node.field('body')?.children ?? [];
  const specifier = stringOf(name);
  if (specifier !== undefined) return moduleAugmentation(r, node, specifier, code);

  const open = ([first, ...rest]: SyntaxNode[], exported: boolean): void => {
    if (!first) return statements(r, code);
    const naming = declarationNaming(node, { ...placement, exported }, 'Namespace', Space.Value | NAMESPACE_SPACE);
    mergeWithNamesakes(r.b.declare({ ...specOf(DeclKind.Namespace, naming), name: first }, () => open(rest, true)));
  };
  const segments = (part: SyntaxNode): SyntaxNode[] => (part.firstChild ? part.children.flatMap(segments) : [part]);
  if (name) open(segments(name), placement.exported);
}

/** `declare module './a' { interface A { … } }` adds members to a type of that module. */
function moduleAugmentation(r: Reader, node: SyntaxNode, specifier: string, code: SyntaxNode[]): void {
  const { b } = r;
  b.declare({ kind: DeclKind.Namespace, label: 'Module', name: specifier, span: node, binding: false }, () => {
    for (const each of code) {
      const inner = each.field('declaration') ?? each;
      const name = inner.type === 'interface_declaration' && specifier.startsWith('.') && inner.field('name');
      if (!name) {
        statements(r, [each]);
        continue;
      }
      const target = b.member(b.import(specifier, node.line, RefFlag.TypeOnly), name, Space.Type, Role.Mention);
      b.declare({ kind: DeclKind.Extension, name: name.text, span: each }, (decl) => {
        decl.type = target;
        interfaceBody(r, decl, inner);
      });
    }
  });
}
