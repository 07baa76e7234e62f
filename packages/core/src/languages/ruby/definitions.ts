/** Classes, modules, constants and instance variables. */
import {
  BindingFlag,
  DeclFlag,
  DeclKind,
  docAbove,
  oneLine,
  ScopeKind,
  signatureOf,
  Space,
  x,
  type DeclDraft,
  type Expr,
  type FactsBuilder,
} from '../../facts/index.js';
import type { SyntaxNode } from '../../syntax/node.js';
import { expression, sequence } from './expressions.js';
import { fillAttributes, takeAsKeyword } from './fields.js';
import { defineAttribute, shareWithClass } from './members.js';
import { isConstant, symbolsIn } from './words.js';
import { Yard } from './yard.js';

const CONSTANT = { spaces: Space.Type, flags: BindingFlag.Exported };

const ANSWERS_FOR_INSTANCES = /(?:CurrentAttributes|Mailer|Mailer::Base)$/;

export function program(b: FactsBuilder, root: SyntaxNode): void {
  b.joinNamespace('');
  b.scope.self = x.instanceOf(x.builtin('Object'));
  sequence(b, root);
}

/** The class or module being defined. */
export const ownerOf = (b: FactsBuilder): DeclDraft | undefined => b.enclosing(DeclKind.Type);

/** `class A::B` adds to `A` without being a definition of it. */
function within(b: FactsBuilder, qualifier: SyntaxNode | undefined, body: () => void): void {
  const owner = ownerOf(b);
  if (!qualifier) return owner ? b.reopen(owner, body) : body();
  const name = qualifier.field('name') ?? qualifier;
  const flags = DeclFlag.Partial | DeclFlag.Forward;
  within(b, qualifier.field('scope'), () =>
    b.declare({ kind: DeclKind.Type, span: qualifier, name, flags, binding: CONSTANT }, body),
  );
}

export function classDefinition(b: FactsBuilder, node: SyntaxNode): void {
  const written = node.field('name');
  const superclass = node.field('superclass');
  const body = node.field('body');
  // In `class Error < Error` the second name is the outer one.
  const base = superclass && expression(b, superclass.firstChild);
  expression(b, written?.field('scope'));
  const spec = {
    kind: DeclKind.Type,
    label: node.type === 'class' ? ('Class' as const) : ('Module' as const),
    span: node,
    name: written?.field('name') ?? written,
    flags: DeclFlag.Partial | DeclFlag.Exported,
    binding: CONSTANT,
    signature: oneLine(`${node.type} ${written?.text} ${superclass?.text ?? ''}`),
    doc: docAbove(node),
  };
  within(b, written?.field('scope'), () =>
    b.declare(spec, (decl) => {
      for (const name of new Yard(node).generics) b.typeParameter(name);
      defineFields(b, decl, superclass?.firstChild);
      b.block(() => sequence(b, body), x.typeOf(b.this()));
      fillAttributes(b, decl);
      if (ANSWERS_FOR_INSTANCES.test(superclass?.text ?? '')) shareWithClass(b, decl);
      // Mixins come first in lookup, and the last of them before the others.
      decl.supertypes.reverse();
      if (superclass) b.inherit(base);
    }),
  );
}

const makesStruct = (node: SyntaxNode | undefined): node is SyntaxNode =>
  node?.type === 'call' &&
  /^(?:::)?(?:Struct\.new|Data\.define)\b/.test(node.text.slice(0, 16)) &&
  isConstant(node.field('receiver'));

function defineFields(b: FactsBuilder, owner: DeclDraft, node: SyntaxNode | undefined): void {
  if (!makesStruct(node)) return;
  // A field's span leaves out the block, whose methods use it.
  const list = node.child('argument_list');
  const args = list?.children ?? [];
  const call = { b, owner, node: list ?? node, macro: node.field('method')?.text ?? '', args };
  for (const name of symbolsIn(args)) takeAsKeyword(b, defineAttribute(call, name, 'accessor'));
}

/** `Point = Struct.new(:x, :y) do … end` is a class. Gives false for any other value. */
export function structDefinition(b: FactsBuilder, span: SyntaxNode, name: SyntaxNode, value?: SyntaxNode): boolean {
  if (!makesStruct(value)) return false;
  const base = expression(b, value.field('receiver'));
  const signature = signatureOf(span, value.field('block'));
  const spec = {
    span,
    name,
    flags: DeclFlag.Partial | DeclFlag.Exported,
    binding: CONSTANT,
    signature,
    doc: docAbove(span),
  };
  within(b, undefined, () =>
    b.declare({ ...spec, kind: DeclKind.Type, label: 'Class' }, (decl) => {
      defineFields(b, decl, value);
      b.block(() => sequence(b, value.field('block')?.field('body')), x.typeOf(b.this()));
      b.inherit(base);
    }),
  );
  return true;
}

export function constantDefinition(b: FactsBuilder, node: SyntaxNode, name: SyntaxNode, valueOf: () => Expr): void {
  const owner = ownerOf(b);
  let scope = owner?.body ?? b.scope;
  while (!owner && scope.kind !== ScopeKind.Module) scope = scope.parent!;
  const spec = {
    kind: DeclKind.Variable,
    label: 'Const' as const,
    span: node,
    name,
    owner,
    binding: { ...CONSTANT, scope },
  };
  b.declare({ ...spec, flags: DeclFlag.Exported, doc: docAbove(node) }, (decl) => (decl.binding!.value = valueOf()));
}

/** The first assignment declares `@name`, and each one adds to its type. */
export function instanceVariableAssignment(b: FactsBuilder, name: SyntaxNode, value: Expr): void {
  const owner = ownerOf(b);
  if (!owner) return;
  const binding = { spaces: Space.Value, value, flags: BindingFlag.Assignment };
  if (owner.body!.bindings?.has(name.text)) b.bind(name.text, { ...binding, scope: owner.body });
  else b.declare({ kind: DeclKind.Variable, label: 'Property', span: name, name, owner, binding });
}
