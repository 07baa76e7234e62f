import type { BindingSpec } from '../../facts/scope-builder.js';
import type { Expr } from '../../facts/drafts.js';
import * as x from '../../facts/expressions.js';
import { BindingFlag, DeclFlag, DeclKind, Op, RefFlag, Role, Space, WILDCARD } from '../../facts/vocabulary.js';
import type { SyntaxNode, Token } from '../../syntax/node.js';
import { expression } from './expressions.js';
import { findBinding } from './holders.js';
import { namedModule } from './loaders.js';
import { define, namedValue } from './naming.js';
import { bindPattern } from './patterns.js';
import { EXPORT_ONLY, OWN_MODULE, WHOLE_EXPORT, type Reader } from './reader.js';
import { dottedName, isNamed, keyToken, statementAround, stringOf } from './syntax.js';

/** `exports` or `module.exports`. */
export function isOwnExports(r: Reader, node: SyntaxNode | undefined): boolean {
  if (node?.type === 'member_expression') {
    return node.end - node.start === 'module.exports'.length && node.text === 'module.exports';
  }
  if (!isNamed(node, 'exports')) return false;
  const binding = findBinding(r.b.scope, 'exports');
  // A UMD wrapper hands the module's exports to its factory as a parameter.
  return !binding || (r.untyped && (binding.flags & BindingFlag.Parameter) !== 0);
}

export const ownExports = (r: Reader, node: SyntaxNode): Expr => r.b.import(OWN_MODULE, node.line, RefFlag.TypeOnly);

export function requiredModule(r: Reader, callee: SyntaxNode, argument: SyntaxNode | undefined): Expr {
  const specifier = isNamed(callee, 'require') ? stringOf(argument) : undefined;
  if (specifier === undefined) return undefined;
  return namedModule(r, specifier, callee.line, r.b.enclosing(DeclKind.Function) ? RefFlag.Lazy : RefFlag.None);
}

/** `require('…')`, or a member of it. */
export function isImportedValue(node: SyntaxNode | undefined): boolean {
  while (node?.type === 'member_expression') node = node.field('object');
  return node?.type === 'call_expression' && isNamed(node.field('function'), 'require');
}

/** Binds the names in `const … = require(…)` as an import would. */
export function bindImported(r: Reader, pattern: SyntaxNode, imported: Expr, { scope, flags = 0 }: BindingSpec): void {
  bindPattern(r, pattern, imported, (name, value) => {
    if (value?.op === Op.Member && value.ref) {
      value.c = Space.Any;
      value.ref.role = Role.Import;
      value.ref.flags = RefFlag.None;
    }
    r.b.bind(name.text, { scope, value, flags: flags | BindingFlag.Alias });
  });
}

/** Reads an assignment to `module.exports` or to one of its members. Gives nothing for any other assignment. */
export function exportAssignment(
  r: Reader,
  node: SyntaxNode,
  left: SyntaxNode,
  right: SyntaxNode | undefined,
): { value: Expr } | undefined {
  const anchor = statementAround(node);
  if (isOwnExports(r, left)) return { value: exportValue(r, WHOLE_EXPORT, anchor, right) };
  if (!isOwnExports(r, left.field('object'))) return undefined;
  const index = left.field('index');
  const name = index?.type === 'string' ? keyToken(index) : left.field('property');
  if (!name) return undefined;
  if (isPlaceholder(right)) return { value: x.nothing() };
  if (dottedName(right) || isImportedValue(right)) return { value: exportValue(r, name.text, anchor, right) };
  const binding = { scope: r.root, spaces: Space.Value, flags: EXPORT_ONLY };
  return {
    value: define(r, {
      name,
      span: anchor,
      anchor,
      label: 'Function',
      dataLabel: 'Variable',
      flags: DeclFlag.Exported,
      binding,
      initial: right,
      self: ownExports(r, left),
    }),
  };
}

/** Reads the calls that export: `Object.assign(exports, …)`, and what compilers write for a re-export. */
export function exportingCall(r: Reader, callee: string | undefined, args: SyntaxNode[], values: Expr[]): void {
  const { b } = r;
  const everything = (value: Expr): void => void b.bind(WILDCARD, { scope: r.root, value, flags: EXPORT_ONLY });
  if (callee === '__exportStar') return everything(values[0]);
  if ((callee !== 'assign' && callee !== 'defineProperty') || !isOwnExports(r, args[0])) return;
  if (callee === 'assign') return values.slice(1).forEach(everything);
  const name = stringOf(args[1]);
  const value = x.firstKnown([b.member(values[2], 'value'), b.call(b.member(values[2], 'get'))]);
  if (name) b.bind(name, { scope: r.root, value, flags: EXPORT_ONLY });
}

/** Compilers start a module with `exports.a = exports.b = void 0`. */
function isPlaceholder(node: SyntaxNode | undefined): boolean {
  while (node?.type === 'assignment_expression') node = node.field('right');
  return node?.type === 'unary_expression' && node.text === 'void 0';
}

/** Exports an expression as `exportName`. A function or class keeps the name that it is written with, if it has one. */
export function exportValue(r: Reader, exportName: string, anchor: SyntaxNode, node: SyntaxNode | undefined): Expr {
  const { b } = r;
  const inner = namedValue(node);
  const fallback = exportName === WHOLE_EXPORT ? 'exports' : exportName;
  if (inner) {
    const name: Token | string = inner.type === 'object' ? exportName : (inner.field('name') ?? fallback);
    r.namings.set(inner.start, {
      name,
      span: anchor,
      anchor,
      label: 'Function',
      flags: DeclFlag.Exported,
      binding: false,
    });
  }
  const value = expression(r, node);
  const isAlias = dottedName(node) !== undefined || isImportedValue(node);
  if (isAlias && value?.op === Op.Name) value.b = Space.Any;
  if (isAlias) b.mark(value, Role.Mention);
  b.bind(exportName, { scope: r.root, value, flags: EXPORT_ONLY | (isAlias ? BindingFlag.Alias : 0) });
  return value;
}
