/** Statements that name a type: aliases and type variables. */
import * as x from '../../facts/expressions.js';
import { oneLine } from '../../facts/text.js';
import { BindingFlag, DeclFlag, DeclKind, ScopeKind } from '../../facts/vocabulary.js';
import type { SyntaxNode } from '../../syntax/node.js';
import { annotation, isTypeForm, typeParameters, typeVariablesIn } from './annotations.js';
import { expression } from './expressions.js';
import { typeSyntax } from './type-syntax.js';
import { dottedParts, lastName, type Walk } from './walk.js';

/** Declares `name` if the assignment `node` makes it a type, and says whether it did. */
export function declareTypeName(
  w: Walk,
  node: SyntaxNode,
  name: SyntaxNode,
  typeNode: SyntaxNode | undefined,
  value: SyntaxNode | undefined,
): boolean {
  if (value?.type === 'call' && lastName(value) === 'TypeVar') {
    typeVariable(w, name, value.field('arguments')?.children.slice(1) ?? []);
    return true;
  }
  const isAlias = typeNode
    ? /\bTypeAlias\W*$/.test(typeNode.text)
    : value?.type === 'subscript' && isTypeForm(w, dottedParts(value.firstChild));
  if (isAlias) alias(w, node, name, undefined, value);
  return isAlias;
}

export function aliasStatement(w: Walk, node: SyntaxNode): void {
  const left = node.field('left')?.firstChild;
  const name = left?.type === 'generic_type' ? left.firstChild : left;
  if (name?.type === 'identifier') alias(w, node, name, left?.child('type_parameter'), node.field('right'));
  // The grammar also takes `type(x).y = z` for an alias.
  else expression(w, node);
}

function alias(w: Walk, node: SyntaxNode, name: SyntaxNode, parameters?: SyntaxNode, meaning?: SyntaxNode): void {
  const label = w.frame.scope.kind === ScopeKind.Function ? undefined : 'TypeAlias';
  const flags = name.text.startsWith('_') ? DeclFlag.None : DeclFlag.Exported;
  w.b.declare({ kind: DeclKind.Alias, span: node, label, name, flags, signature: oneLine(node.text) }, (decl) => {
    typeParameters(w, parameters);
    for (const variable of new Set(parameters ? [] : typeVariablesIn(w, typeSyntax(meaning)))) {
      decl.typeParameters.push(w.b.typeName(variable));
    }
    decl.type = annotation(w, meaning);
  });
  w.frame.bound.add(name.text);
}

function typeVariable(w: Walk, name: SyntaxNode, args: SyntaxNode[]): void {
  const option = (keyword: string): SyntaxNode | undefined =>
    args.find((arg) => arg.type === 'keyword_argument' && arg.firstChild?.text === keyword)?.field('value');
  const constraints = args.filter((arg) => arg.type !== 'keyword_argument').map((arg) => annotation(w, arg));
  const type = annotation(w, option('bound')) ?? x.union(constraints);
  w.b.bind(name.text, { flags: BindingFlag.TypeParameter, type, value: annotation(w, option('default')) });
  w.typeVariables.add(name.text);
  w.frame.bound.add(name.text);
}
