/** A file's package clause and imports, and declarations of types, variables and constants at any level. */
import type { NodeLabel } from '@gitnexus/snapshot';
import type { FactsBuilder } from '../../facts/builder.js';
import type { BindingSpec } from '../../facts/scope-builder.js';
import type { Expr } from '../../facts/drafts.js';
import { docAbove, oneLine, signatureOf } from '../../facts/text.js';
import { BindingFlag, DeclKind, ScopeKind, Space } from '../../facts/vocabulary.js';
import type { SyntaxNode } from '../../syntax/node.js';
import { folderOf } from '../../base/paths.js';
import { declareFunction, functionDeclaration } from './functions.js';
import { isExported, isTestFile, packageKey } from './packages.js';
import { bindLocal, statement, valuesOf } from './statements.js';
import { members, type, typeParameters, visibility } from './types.js';

export function sourceFile(b: FactsBuilder, root: SyntaxNode, path: string): void {
  const clause = root.child('package_clause');
  const name = clause?.firstChild?.text ?? '';
  // A generator that is left out of the build is a program of its own.
  const isIgnored = /^\/\/(?:go:build| \+build) ignore\b/m.test(root.text.slice(0, clause?.start ?? 0));
  b.joinNamespace(packageKey(isIgnored && name === 'main' ? path : folderOf(path), name));
  for (const node of root.children) {
    if (node.type === 'import_declaration') imports(b, node);
    else if (node.type !== 'function_declaration' && node.type !== 'method_declaration') statement(b, node);
    else functionDeclaration(b, node, isTestFile(path), name === 'main');
  }
}

function imports(b: FactsBuilder, node: SyntaxNode): void {
  for (const spec of (node.child('import_spec_list') ?? node).children) {
    const path = spec.field('path')?.text.slice(1, -1);
    if (!path) continue;
    const value = b.import(path, spec.line);
    const name = spec.field('name');
    if (!name) b.wildcard(value, BindingFlag.SelfNamed);
    else if (name.type === 'dot') b.wildcard(value);
    else if (name.text !== '_') b.bind(name.text, { value, flags: BindingFlag.Alias });
  }
}

/** The whole package sees a top-level name. A dot import brings only the capitalised ones. */
export function packageBinding(b: FactsBuilder, { text, start }: SyntaxNode): BindingSpec | false {
  if (text === '_') return false;
  if (b.scope.kind !== ScopeKind.Module) return { from: start };
  return { flags: BindingFlag.Exported | (isExported(text) ? 0 : BindingFlag.NoWildcard) };
}

/** A lone spec owns its keyword and the comment above that. */
const extentOf = (spec: SyntaxNode, declaration: SyntaxNode): SyntaxNode =>
  spec.line === declaration.line ? declaration : spec;

const LABELS: Readonly<Record<string, NodeLabel>> = { struct_type: 'Struct', interface_type: 'Interface' };

export function typeDeclaration(b: FactsBuilder, node: SyntaxNode): void {
  for (const spec of node.children) {
    const name = spec.field('name');
    const meaning = spec.field('type');
    if (!name || !meaning) continue;
    const span = extentOf(spec, node);
    const label = LABELS[meaning.type];
    const kind = spec.type === 'type_alias' && !label ? DeclKind.Alias : DeclKind.Type;
    const signature = `type ${signatureOf(spec, label && (meaning.child('{') ?? meaning.firstChild))}`;
    const common = { span, name, signature, doc: docAbove(span), flags: visibility(name) };
    b.declare({ kind, label: label ?? 'TypeAlias', binding: packageBinding(b, name), ...common }, (decl) => {
      typeParameters(b, spec);
      if (label) members(b, meaning, true);
      else if (kind === DeclKind.Alias) decl.type = type(b, meaning);
      // `type A B` has B's fields and elements, but not its methods, so B is no supertype.
      else b.bind('__underlying', { spaces: Space.Value, type: type(b, meaning) });
    });
  }
}

export function valueDeclaration(b: FactsBuilder, node: SyntaxNode): void {
  const isConstant = node.type === 'const_declaration';
  // A constant without a value repeats the one above, as under `iota`.
  let above: { type: Expr; value: Expr } | undefined;
  for (const spec of (node.child('var_spec_list') ?? node).children) {
    const names = spec.fields('name').filter((name) => name.type === 'identifier');
    const typeNode = spec.field('type');
    const sources = spec.field('value')?.children ?? [];
    const repeated = isConstant && sources.length === 0 ? above : undefined;
    const read = (): { type: Expr; values: Expr[] } => {
      const written = repeated?.type ?? type(b, typeNode);
      const values = repeated ? [repeated.value] : valuesOf(b, sources, names.length);
      above = { type: written, value: values[0] };
      return { type: written, values };
    };
    if (b.scope.kind !== ScopeKind.Module) {
      const { type: written, values } = read();
      names.forEach((name, at) => bindLocal(b, name, spec.end, values[at], written));
    } else packageValues(b, extentOf(spec, node), names, typeNode, sources, isConstant ? 'Const' : 'Variable', read);
  }
}

function packageValues(
  b: FactsBuilder,
  span: SyntaxNode,
  names: SyntaxNode[],
  typeNode: SyntaxNode | undefined,
  [source]: SyntaxNode[],
  label: NodeLabel,
  read: () => { type: Expr; values: Expr[] },
): void {
  const doc = docAbove(span);
  let initial: ReturnType<typeof read> | undefined;
  names.forEach((name, at) => {
    if (name.text === '_') return;
    const spec = { span, name, doc, flags: visibility(name), binding: packageBinding(b, name) };
    if (names.length === 1 && !typeNode && source?.type === 'func_literal') {
      declareFunction(b, source, { label: 'Function', signature: signatureOf(span, source.field('body')), ...spec });
      initial = { type: undefined, values: [] };
      return;
    }
    b.declare({ kind: DeclKind.Variable, label, ...spec }, (decl) => {
      initial ??= read();
      decl.typeText = oneLine(typeNode?.text ?? '');
      decl.binding!.type = initial.type;
      decl.binding!.value = initial.values[at];
    });
  });
  if (!initial) read();
}
