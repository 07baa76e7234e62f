/** Properties and local variables. */
import { DeclFlag, DeclKind, oneLine, ScopeKind, Space, x, type Expr, type FactsBuilder } from '../../facts/index.js';
import type { SyntaxNode } from '../../syntax/node.js';
import { expression, plainName } from './expressions.js';
import { accessors } from './functions.js';
import { attributes, attributesOf, headOf } from './modifiers.js';
import { bindPattern } from './patterns.js';
import { type, writtenIn } from './types.js';

/** One of the variables that a `let` or `var` declares. */
interface Variable {
  pattern: SyntaxNode;
  written?: SyntaxNode;
  initial?: SyntaxNode;
  blocks?: SyntaxNode;
}

function variablesOf(node: SyntaxNode): Variable[] {
  const found: Variable[] = [];
  for (const part of node.children) {
    const last = found.at(-1);
    if (part.type === 'pattern') found.push({ pattern: part });
    else if (!last) continue;
    else if (part.type === 'type_annotation') last.written = writtenIn(part);
    else if (part.fieldName === 'value') last.initial = part;
    else if (part.type === 'computed_property' || part.type === 'willset_didset_block') last.blocks = part;
  }
  return found;
}

/** `@Environment(Store.self)` and `@Environment(\.store)` stand in for a type annotation. */
function injectedValue(b: FactsBuilder, node: SyntaxNode): Expr {
  for (const { text } of attributesOf(node)) {
    const [, key, name] = /^@Environment\((?:\\\.(\w+)|(\w+)\.self)\)/.exec(text) ?? [];
    if (key) return b.member(x.builtin('EnvironmentValues'), key);
    if (name) return x.instanceOf(b.typeName(name));
  }
  return undefined;
}

function local(b: FactsBuilder, node: SyntaxNode, { pattern, written, initial, blocks }: Variable): void {
  const declared = type(b, written);
  const value = expression(b, initial);
  x.expect(value, x.instanceOf(declared));
  bindPattern(b, pattern.allChildren, declared ? x.instanceOf(declared) : value, (initial ?? pattern).end, true);
  if (blocks) b.declare({ kind: DeclKind.Function, span: node }, () => accessors(b, blocks, declared));
}

/** A computed property is a getter, so that the calls in it are its own. */
function symbol(b: FactsBuilder, node: SyntaxNode, name: SyntaxNode, { written, initial, blocks }: Variable): void {
  const isComputed = blocks?.type === 'computed_property';
  const head = headOf(b, node, node.child('=') ?? blocks, Space.Value);
  const isConstant = node.child('value_binding_pattern')?.child('let');
  const label = b.scope.kind === ScopeKind.Type ? 'Property' : isConstant ? 'Const' : 'Variable';
  const startsApp = name.text === 'body' && (b.decl?.flags ?? 0) & DeclFlag.EntryPoint;
  const flags = head.flags | (isComputed ? DeclFlag.Getter : 0) | (startsApp ? DeclFlag.EntryPoint : 0);
  const kind = isComputed ? DeclKind.Function : DeclKind.Variable;
  b.declare({ ...head, kind, label, name: plainName(name), flags }, (decl) => {
    decl.decorators = attributes(b, node);
    decl.typeText = oneLine(written?.text ?? '');
    const declared = type(b, written);
    if (isComputed) {
      decl.type = declared;
      return accessors(b, blocks, declared);
    }
    const value = initial ? b.block(() => expression(b, initial)) : injectedValue(b, node);
    x.expect(value, x.instanceOf(declared));
    Object.assign(decl.binding!, { type: declared, value });
    if (blocks)
      b.declare({ kind: DeclKind.Function, span: blocks }, () => accessors(b, blocks, declared ?? x.typeOf(value)));
  });
}

export function property(b: FactsBuilder, node: SyntaxNode): void {
  const isLocal = b.scope.kind === ScopeKind.Block || b.scope.kind === ScopeKind.Function;
  for (const variable of variablesOf(node)) {
    const name = variable.pattern.child('simple_identifier');
    if (name?.text && !isLocal) symbol(b, node, name, variable);
    else local(b, node, variable);
  }
}
