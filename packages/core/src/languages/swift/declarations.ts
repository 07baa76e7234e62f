/** Types, extensions, enum cases and aliases. */
import type { NodeLabel } from '@gitnexus/snapshot';
import { BindingFlag, DeclFlag, DeclKind, Space, x, type DeclDraft, type FactsBuilder } from '../../facts/index.js';
import type { SyntaxNode } from '../../syntax/node.js';
import { expression } from './expressions.js';
import { attributes, hasAttribute, headOf } from './modifiers.js';
import { constraints, isType, type, typeIn, typeParameters } from './types.js';

const LABELS: Record<string, NodeLabel | undefined> = { struct: 'Struct', enum: 'Enum', protocol: 'Interface' };
const RAW_TYPE = /^(?:String|Character|U?Int\d*|Double|Float)$/;

const isMethod = (decl: DeclDraft | undefined): boolean =>
  decl?.kind === DeclKind.Function && !(decl.flags & DeclFlag.Getter);

/** Where a property and a function share a name, only a call means the function. */
export function separateNamesakes({ scope }: FactsBuilder): void {
  for (const group of scope.bindings?.values() ?? []) {
    if (group.every(({ decl }) => isMethod(decl))) continue;
    for (const binding of group) if (isMethod(binding.decl)) binding.spaces = Space.Callable;
  }
}

function supertypesAndMembers(b: FactsBuilder, node: SyntaxNode): void {
  for (const one of node.childrenOfType('inheritance_specifier'))
    if (!RAW_TYPE.test(one.text)) b.inherit(typeIn(b, one));
  for (const member of node.field('body')?.children ?? []) expression(b, member);
  separateNamesakes(b);
}

/** It is no symbol, but it gives types to the closures and implicit members among its arguments. */
function memberwiseInitialiser(b: FactsBuilder, span: SyntaxNode): void {
  const stored = [...(b.scope.bindings?.values() ?? [])]
    .flat()
    .filter(({ decl }) => decl?.kind === DeclKind.Variable && !(decl.flags & DeclFlag.Static));
  b.declare({ kind: DeclKind.Function, span, label: 'Constructor', name: 'init', flags: DeclFlag.Hidden }, () => {
    for (const { name, type: written, value, decl } of stored) {
      const spaces = decl!.typeText.includes('->') ? Space.Callable : Space.Value;
      b.parameter(name, { spaces, type: written ?? x.typeOf(value), flags: BindingFlag.Optional });
    }
  });
}

function extension(b: FactsBuilder, node: SyntaxNode): void {
  const target = node.field('name');
  const name = target?.childrenOfType('type_identifier').at(-1)?.text ?? 'Array';
  const element = constraints(b, node).find((one) => one.name === 'Element');
  const extended = x.apply(type(b, target), element ? [element.bound] : []);
  b.declare({ kind: DeclKind.Extension, span: node, name }, (decl) => {
    decl.type = extended;
    supertypesAndMembers(b, node);
  });
}

export function typeDeclaration(b: FactsBuilder, node: SyntaxNode): void {
  const keyword = node.field('declaration_kind')?.type ?? '';
  if (keyword === 'extension') return extension(b, node);
  const head = headOf(b, node, node.field('body'));
  const isMain = hasAttribute(node, 'main', 'UIApplicationMain', 'NSApplicationMain');
  const spec = { ...head, flags: head.flags | (isMain ? DeclFlag.EntryPoint : 0), name: node.field('name') };
  b.declare({ ...spec, kind: DeclKind.Type, label: LABELS[keyword] ?? 'Class' }, (decl) => {
    decl.decorators = attributes(b, node);
    typeParameters(b, node);
    supertypesAndMembers(b, node);
    if (b.scope.bindings?.has('init') !== true && keyword === 'struct') memberwiseInitialiser(b, node);
    if (keyword === 'enum' && !b.scope.bindings?.has('allCases'))
      b.bind('allCases', { spaces: Space.Value, type: x.builtin('Array', [x.declared(decl)]) });
  });
}

/** A case with a payload is a function, whose parameters give types to the patterns that match it. */
export function enumCases(b: FactsBuilder, node: SyntaxNode): void {
  const parts = node.children;
  parts.forEach((name, at) => {
    if (name.fieldName !== 'name') return;
    const payload = parts[at + 1]?.type === 'enum_type_parameters' ? parts[at + 1] : undefined;
    const head = { ...headOf(b, node, undefined), name, label: 'Property', flags: DeclFlag.Static } as const;
    const own = x.typeOf(b.this());
    if (!payload)
      return void b.declare({ ...head, kind: DeclKind.Variable, binding: { spaces: Space.Value, type: own } });
    b.declare({ ...head, kind: DeclKind.Function }, (decl) => {
      decl.type = own;
      payload.children.forEach((part, position, all) => {
        if (!isType(part)) return;
        const label = part.previous?.type === ':' ? all[position - 1]!.text : '_';
        const hasDefault = payload.allChildren.find(({ start }) => start >= part.end)?.type === '=';
        b.parameter(label, { type: type(b, part), flags: hasDefault ? BindingFlag.Optional : BindingFlag.None });
      });
    });
  });
}

export function typeAlias(b: FactsBuilder, node: SyntaxNode): void {
  const name = node.child('type_identifier');
  b.declare({ ...headOf(b, node, undefined), kind: DeclKind.Alias, label: 'TypeAlias', name }, (decl) => {
    typeParameters(b, node);
    const written = typeIn(b, node);
    if (node.type === 'typealias_declaration') decl.type = written;
    else if (decl.binding) decl.binding.type = written;
  });
}
