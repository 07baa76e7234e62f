/** Classes, interfaces, objects and type aliases. */
import type { NodeLabel } from '@gitnexus/snapshot';
import {
  DeclFlag,
  DeclKind,
  docAbove,
  oneLine,
  Space,
  x,
  type DeclDraft,
  type Expr,
  type FactsBuilder,
} from '../../facts/index.js';
import type { SyntaxNode } from '../../syntax/node.js';
import { addEnumMethods } from '../java/generated.js';
import { argumentsOf } from './calls.js';
import { expression } from './expressions.js';
import { declareConstructor, parameter } from './functions.js';
import { bindInstance, bindJvmNames } from './java-view.js';
import { annotations, hasModifier, headOf, visibilityOf } from './modifiers.js';
import { asInitialiser, HIDDEN_PARAMETER, spacesOfVariable, targetOf } from './properties.js';
import { statement } from './statements.js';
import { after } from './syntax.js';
import { type, typeParameters } from './types.js';

const bodyOf = (node: SyntaxNode): SyntaxNode | undefined => node.child('class_body') ?? node.child('enum_class_body');

function labelOf(node: SyntaxNode): NodeLabel {
  if (node.child('interface')) return 'Interface';
  return hasModifier(node, 'enum') ? 'Enum' : hasModifier(node, 'annotation') ? 'Annotation' : 'Class';
}

function supertypes(b: FactsBuilder, node: SyntaxNode): void {
  for (const specifier of node.child('delegation_specifiers')?.children ?? []) {
    const written = specifier.child('constructor_invocation') ?? specifier.child('explicit_delegation') ?? specifier;
    const supertype = type(b, written);
    if (written.type === 'constructor_invocation') b.new(supertype, argumentsOf(b, written.child('value_arguments')));
    else expression(b, after(written, 'by'));
    b.inherit(supertype);
  }
}

/** Its parameters are in scope in every initialiser, and those with `val` or `var` are properties. */
function primaryConstructor(b: FactsBuilder, owner: DeclDraft, node: SyntaxNode, isData: boolean): void {
  const list = node.child('class_parameters')?.children ?? [];
  const constructor = declareConstructor(b, { span: node, signature: oneLine(owner.name + node.text) }, (decl) => {
    decl.decorators = annotations(b, node);
    for (const one of list) parameter(b, one, one.child('modifiers'), after(one, '='));
  });
  const properties = bodyOf(node.parent!)?.childrenOfType('property_declaration') ?? [];
  const taken = new Set(properties.map((property) => targetOf(property)?.child('identifier')?.text));
  list.forEach((one, at) => {
    const binding = { spaces: spacesOfVariable(after(one, ':'), undefined), type: constructor.parameters[at]?.type };
    const label = one.child('val') || one.child('var') ? 'Property' : undefined;
    const name = one.child('identifier')?.text;
    if (!label && name && taken.has(name)) return void b.bind(HIDDEN_PARAMETER + name, binding);
    const property = b.declare(
      { ...headOf(one, one.child('=')), kind: DeclKind.Variable, label, name: one.child('identifier'), binding },
      (decl) => {
        decl.typeText = oneLine(after(one, ':')?.text ?? '');
      },
    );
    bindJvmNames(b, one, property);
    if (isData) b.bind(String(at), { spaces: Space.Value, type: binding.type });
  });
  if (isData)
    b.declare(
      { kind: DeclKind.Function, span: node, name: 'copy', binding: { spaces: Space.Callable } },
      (copy) => (copy.type = x.typeOf(b.this())),
    );
}

function enumEntry(b: FactsBuilder, node: SyntaxNode, owner: DeclDraft): void {
  const binding = { spaces: Space.Value, type: x.declared(owner) };
  const flags = DeclFlag.Static | DeclFlag.Exported;
  b.declare(
    {
      kind: DeclKind.Variable,
      label: 'Property',
      span: node,
      name: node.child('identifier'),
      flags,
      binding,
      doc: docAbove(node),
    },
    () => {
      argumentsOf(b, node.child('value_arguments'));
      if (bodyOf(node)) objectLiteral(b, node, binding.type);
    },
  );
}

function members(b: FactsBuilder, body: SyntaxNode | undefined, owner: DeclDraft): void {
  for (const child of body?.children ?? []) {
    if (child.type === 'enum_entry') enumEntry(b, child, owner);
    else if (child.type === 'anonymous_initializer') asInitialiser(b, () => statement(b, child));
    else if (child.type !== 'companion_object') statement(b, child);
    else {
      // A companion's members are reached through their class, as static ones are.
      const first = b.file.decls.length;
      b.bind(child.field('name')?.text ?? 'Companion', { value: x.declared(owner) });
      members(b, bodyOf(child), owner);
      for (const decl of b.file.decls.slice(first)) if (decl.parent === owner) decl.flags |= DeclFlag.Static;
    }
  }
}

export function classDeclaration(b: FactsBuilder, node: SyntaxNode): void {
  const body = bodyOf(node);
  const head = headOf(node, body);
  const label = labelOf(node);
  b.declare(
    { ...head, kind: DeclKind.Type, label, name: node.field('name'), binding: { flags: visibilityOf(head.flags) } },
    (decl) => {
      decl.decorators = annotations(b, node);
      typeParameters(b, node);
      supertypes(b, node);
      const primary = node.child('primary_constructor');
      if (primary) primaryConstructor(b, decl, primary, hasModifier(node, 'data'));
      members(b, body, decl);
      if (node.type === 'object_declaration') bindInstance(b, decl);
      if (label !== 'Enum') return;
      addEnumMethods(b, decl);
      b.bind('entries', { spaces: Space.Value, type: x.builtin('List', [x.declared(decl)]) });
    },
  );
}

export function objectLiteral(b: FactsBuilder, node: SyntaxNode, base?: Expr): Expr {
  const decl = b.declare({ kind: DeclKind.Type, span: node }, (open) => {
    if (base) b.inherit(base);
    supertypes(b, node);
    members(b, bodyOf(node), open);
  });
  return x.instanceOf(x.declared(decl));
}

export function typeAlias(b: FactsBuilder, node: SyntaxNode): void {
  const head = headOf(node, undefined);
  b.declare(
    {
      ...head,
      kind: DeclKind.Alias,
      label: 'TypeAlias',
      name: node.field('type'),
      binding: { flags: visibilityOf(head.flags) },
    },
    (decl) => {
      typeParameters(b, node);
      decl.type = type(b, after(node, '='));
    },
  );
}
