/**
 * The places where a function is handed on under a name of its own: `bus.on('closed', restock)`, `{ price: format }`.
 * Whoever uses that name runs the function, and no search for the function's name finds them.
 */
import type { ExprId, FileFacts } from '../facts/file-facts.js';
import { isTopic } from '../facts/offers.js';
import { DeclKind, Op, ScopeKind, Space } from '../facts/vocabulary.js';
import { contextOf } from './context.js';
import { findDeclaredMember } from './members.js';
import { FILE_SCOPE, type LinkedFile } from './linked-file.js';
import type { Decl } from './rows.js';

/** A route, which is in the graph with its handler. */
const PATH = /\/|^$/;

/** The browser sends these, so nothing of ours needs their name to run the listener. */
const BROWSER_EVENT =
  /^(?:(?:dbl)?click|(?:key|mouse|pointer|touch|drag|focus|transition|animation)[a-z]*|blur|change|input|submit|scroll|resize|wheel|drop|paste|copy|cut|contextmenu|load|DOMContentLoaded|(?:before)?unload|popstate|(?:visibility|hash|selection)change)$/;

function textOf(facts: FileFacts, expr: ExprId): string | undefined {
  const isText = facts.op(expr) === Op.Literal && /^(?:str|string|symbol)$/i.test(facts.string(facts.a(expr)));
  return isText ? facts.string(facts.b(expr)) : undefined;
}

function givesName(facts: FileFacts, args: readonly ExprId[]): boolean {
  const first = textOf(facts, args[0] ?? 0);
  const isName = (arg: ExprId) => facts.op(arg) === Op.Named && facts.string(facts.a(arg)) === 'name';
  return (first !== undefined && !PATH.test(first)) || args.some(isName);
}

function isBrowserListener(facts: FileFacts, callee: ExprId, [event = 0]: readonly ExprId[]): boolean {
  const method = facts.op(callee) === Op.Member ? facts.string(facts.b(callee)) : '';
  return (
    method === 'removeEventListener' ||
    (method === 'addEventListener' && BROWSER_EVENT.test(textOf(facts, event) ?? ''))
  );
}

/** Of an object that lives as long as its module. */
function isLasting(shape: Decl): boolean {
  let outer = shape.parent;
  while (outer && outer.kind !== DeclKind.Function) outer = outer.parent;
  return outer === undefined;
}

/** A property that a type of ours declares is filled as a parameter is, and its readers are in the graph. */
const isDeclaredSlot = (shape: Decl, name: string): boolean =>
  shape.context !== 0 &&
  findDeclaredMember(contextOf(shape), name, Space.Value, shape.file).some(({ members }) =>
    members.some(({ binding }) => binding.decl?.label === 'Property' && !binding.file.isLibrary),
  );

export function registeredValues(file: LinkedFile): Set<ExprId> {
  const { facts } = file;
  const found = new Set<ExprId>();
  for (let expr = 1; expr <= facts.exprs.count; expr++) {
    const op = facts.op(expr);
    if (op === Op.Pair && textOf(facts, facts.a(expr)) !== undefined) found.add(facts.b(expr));
    const args = op === Op.Call || op === Op.New ? facts.list(facts.b(expr)) : [];
    if (args.length > 1 && givesName(facts, args) && !isBrowserListener(facts, facts.a(expr), args))
      for (const arg of args) found.add(arg);
  }
  for (const shape of file.decls) {
    if (shape.kind !== DeclKind.Shape || file.scopeKind(shape.body) !== ScopeKind.Type || !isLasting(shape)) continue;
    for (const { name, value } of file.bindingsIn(shape.body)) {
      const op = facts.op(value);
      const isRenamed = op === Op.Name ? facts.string(facts.a(value)) !== name : op === Op.Member || op === Op.Local;
      if (isRenamed && !isDeclaredSlot(shape, name)) found.add(value);
    }
  }
  // The uses of a name that is offered to templates are edges.
  for (let scope = FILE_SCOPE; scope <= facts.scopes.count; scope++)
    if (isTopic(file.namespaceOf(scope))) for (const { value } of file.bindingsIn(scope)) found.delete(value);
  return found;
}
