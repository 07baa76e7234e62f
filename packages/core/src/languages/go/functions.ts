import type { FactsBuilder } from '../../facts/builder.js';
import type { DeclSpec } from '../../facts/scope-builder.js';
import type { DeclDraft, Expr } from '../../facts/drafts.js';
import * as x from '../../facts/expressions.js';
import { docAbove, oneLine, signatureOf } from '../../facts/text.js';
import { BindingFlag, DeclFlag, DeclKind, Space } from '../../facts/vocabulary.js';
import type { SyntaxNode } from '../../syntax/node.js';
import { packageBinding } from './declarations.js';
import { statements } from './statements.js';
import { bareName, type, typeParameters, visibility } from './types.js';

const TEST_NAME = /^(?:Test|Benchmark|Fuzz|Example)(?!\p{Ll})/u;

/** Calls `each` for every parameter of `(a, b T, c U)` or `(T, U)`. */
function eachParameter(
  b: FactsBuilder,
  list: SyntaxNode | undefined,
  each: (name: string, written: Expr, isRest: boolean) => void,
): void {
  for (const group of list?.children ?? []) {
    const isRest = group.type === 'variadic_parameter_declaration';
    const element = type(b, group.field('type'));
    const written = isRest ? x.builtin('__slice', [element]) : element;
    const names = group.fields('name');
    if (names.length === 0) each('_', written, isRest);
    for (const name of names) each(name.text, written, isRest);
  }
}

/** Declares the parameters and results of the open function, method or function type. */
export function signature(b: FactsBuilder, decl: DeclDraft, node: SyntaxNode): void {
  eachParameter(b, node.field('parameters'), (name, written, isRest) => {
    b.parameter(name, { type: written, flags: isRest ? BindingFlag.Rest : BindingFlag.None });
  });
  const result = node.field('result');
  if (result && decl.label) decl.typeText = oneLine(result.text);
  if (result?.type !== 'parameter_list') {
    decl.type = result ? type(b, result) : x.nothing();
    return;
  }
  const results: Expr[] = [];
  eachParameter(b, result, (name, written) => {
    results.push(written);
    if (name !== '_') b.bind(name, { spaces: Space.Value, type: written });
  });
  decl.type = results.length === 1 ? results[0] : x.tuple(results);
}

/** Declares the function or function literal `node`. */
export function declareFunction(
  b: FactsBuilder,
  node: SyntaxNode,
  spec: Omit<DeclSpec, 'kind'>,
  receiver?: SyntaxNode,
): DeclDraft {
  const body = node.field('body');
  return b.declare({ kind: DeclKind.Function, ...spec }, (decl) => {
    typeParameters(b, node);
    eachParameter(b, receiver, (name, written) => b.bind(name, { spaces: Space.Value, type: written }));
    signature(b, decl, node);
    statements(b, body);
  });
}

export function functionDeclaration(b: FactsBuilder, node: SyntaxNode, inTestFile: boolean, inMain: boolean): void {
  const name = node.field('name');
  if (!name) return;
  const { text } = name;
  const receiver = node.field('receiver');
  let flags = visibility(name);
  if (inTestFile && TEST_NAME.test(text) && text !== 'TestMain') flags |= DeclFlag.Test;
  const spec = { span: node, name, flags, signature: signatureOf(node, node.field('body')), doc: docAbove(node) };
  if (receiver) return method(b, node, receiver, spec);
  if (text === 'init' || (inMain && text === 'main')) spec.flags |= DeclFlag.EntryPoint;
  // Nothing can name an `init`, and a package may have several.
  declareFunction(b, node, { label: 'Function', binding: text !== 'init' && packageBinding(b, name), ...spec });
}

function method(b: FactsBuilder, node: SyntaxNode, receiver: SyntaxNode, spec: Omit<DeclSpec, 'kind'>): void {
  const written = receiver.firstChild?.field('type');
  const target = bareName(written);
  const name = target?.text ?? '';
  b.declare({ kind: DeclKind.Extension, span: node, name }, (extension) => {
    const names = target?.parent?.field('type_arguments')?.children ?? [];
    for (const parameter of names) b.typeParameter(parameter.text);
    extension.type = x.apply(b.typeName(name), [...extension.typeParameters]);
    declareFunction(b, node, { label: 'Method', ...spec }, receiver);
  });
}
