import { DeclFlag, DeclKind, Op, RefFlag, Space, x, type Expr, type FactsBuilder } from '../../facts/index.js';
import type { SyntaxNode } from '../../syntax/node.js';
import { addElement, isVariable } from './assignments.js';
import { nameClasses } from './class-strings.js';
import { expression } from './expressions.js';
import { nameFields } from './fields.js';
import { methodNamed } from './forwarding.js';
import { classMacro } from './macros.js';
import { block, BLOCK, enclosingMethod } from './methods.js';
import { implicitSelf, inheritFromMacro, isInClassBody, mixinCall, receiverAt } from './mixins.js';
import { mockOf, nameMocked } from './mocks.js';
import { testForm, testRecord } from './tests.js';
import { view } from './views.js';
import { isConstant, nameIn } from './words.js';

/** `items.map(&:name)` calls `name` on each item. */
function argument(b: FactsBuilder, node: SyntaxNode, receiver: Expr): Expr {
  const key = node.type === 'pair' ? node.field('key') : undefined;
  if (key?.type === 'hash_key_symbol' || key?.type === 'simple_symbol')
    return x.named(key.text.replace(/^:/, ''), valueOfPair(b, node));
  if (node.type !== 'block_argument') return expression(b, node);
  const symbol = nameIn(node.child('simple_symbol'));
  if (!symbol) return x.named(BLOCK, expression(b, node.firstChild));
  const called = b.call(b.member(x.step(receiver, 'element'), symbol, Space.Callable));
  return x.named(BLOCK, x.declared(b.declare({ kind: DeclKind.Function, span: node }, () => b.returns(called))));
}

/** `total:` alone is short for `total: total`. */
export function valueOfPair(b: FactsBuilder, pair: SyntaxNode): Expr {
  const [key, value] = [pair.field('key'), pair.field('value')];
  if (value || key?.type !== 'hash_key_symbol') return expression(b, value);
  return isVariable(b, key.text)
    ? b.name(key.text)
    : b.call(b.imply(b.member(implicitSelf(b), key.text, Space.Callable), key));
}

export function argumentsOf(b: FactsBuilder, node: SyntaxNode, receiver?: Expr): Expr[] {
  const args = (node.child('argument_list')?.children ?? []).map((arg) => argument(b, arg, receiver));
  const given = node.field('block');
  return given ? [...args, x.named(BLOCK, block(b, given))] : args;
}

/** `super` calls the enclosing method's namesake, without naming it. */
export function superCall(b: FactsBuilder, keyword: SyntaxNode, args: readonly Expr[]): Expr {
  const method = enclosingMethod(b);
  if (method?.label === 'Constructor') return b.new(b.site(b.super(), keyword), args);
  return b.call(b.site(b.member(b.super(), method?.name ?? '', Space.Callable), keyword), args);
}

/** What a method of the standard library or Rails gives, where no outline can say it. Ours of that name comes first. */
function knownResult(b: FactsBuilder, name: string, args: readonly Expr[], result: Expr): Expr {
  if (args.length === 0) return /^(?:helpers|view_context)$/.test(name) ? x.intersection([result, view(b)]) : result;
  const last = args.at(-1);
  if (last?.op !== Op.Named || last.a !== BLOCK) return result;
  const mapped = (): Expr => ((last.b as Expr)?.op === Op.Declared ? b.call(last.b as Expr) : x.unknown());
  if (/^(?:map|collect|filter_map)$/.test(name)) return x.firstKnown([result, x.collection('Array', [mapped()])]);
  return name === 'flat_map' ? x.firstKnown([result, x.collection('Array', [x.spread(mapped())])]) : result;
}

export const callOnSelf = (b: FactsBuilder, name: SyntaxNode, args: readonly Expr[]): Expr =>
  b.call(b.member(implicitSelf(b), name, Space.Callable), args);

/** A call without a receiver, which in a class method may be `new`. */
export function bareCall(b: FactsBuilder, name: SyntaxNode, args: readonly Expr[]): Expr {
  const isNew = name.text === 'new' && (enclosingMethod(b)?.flags ?? 0) & DeclFlag.Static;
  if (isNew) return b.new(b.site(b.this(), name), args);
  if (name.text.includes('_')) inheritFromMacro(b, name.text);
  const result = callOnSelf(b, name, args);
  return mockOf(b, name.text, args) ?? knownResult(b, name.text, args, result);
}

/** Requires, mixins, class macros and tests. Gives false for an ordinary call. */
function specialForm(b: FactsBuilder, node: SyntaxNode, name: string, args: readonly SyntaxNode[]): boolean {
  if (mixinCall(b, node, name, args)) return true;
  const [receiver, given] = [node.field('receiver'), node.field('block')];
  if (receiver) return receiver.text === 'RSpec' && given !== undefined && testForm(b, name, args, given);
  const path = (name === 'require' || name === 'require_relative') && args[0]?.type === 'string' && nameIn(args[0]);
  if (path) {
    const timing = enclosingMethod(b) ? RefFlag.Lazy : RefFlag.None;
    b.import(name === 'require' ? path.text : `./${path.text}`, node.line, timing);
    return true;
  }
  return (given && testForm(b, name, args, given)) || (isInClassBody(b) && classMacro(b, node, name, args));
}

const SENDS = /^(?:(?:public_)?send|__send__|try)$/;

/** `send(first, …)`, with or without a written receiver. */
function sent(b: FactsBuilder, send: SyntaxNode, receiver: Expr, first: SyntaxNode, args: readonly Expr[]): Expr {
  const [object, rest] = [receiver ?? implicitSelf(b), args.slice(1)];
  const symbol = first.type === 'simple_symbol' && nameIn(first);
  if (symbol) return b.call(methodNamed(b, object, symbol), rest);
  const built = first.text.includes('#{');
  const chosen = x.index(object, built ? args[0] : undefined);
  if (receiver) return b.call(b.site(chosen, send), rest);
  // The class may have a `send` of its own.
  callOnSelf(b, send, args);
  // A name that is not put together here is written somewhere, and is listed there.
  return built ? b.call(b.imply(chosen, send), rest) : x.unknown();
}

export function call(b: FactsBuilder, node: SyntaxNode): Expr {
  const name = node.field('method');
  const written = node.field('receiver');
  const argNodes = node.child('argument_list')?.children ?? [];
  if (name?.type === 'super') return superCall(b, name, argumentsOf(b, node));
  if (name && specialForm(b, node, name.text, argNodes)) return undefined;

  const receiver = receiverAt(b, written);
  const args = argumentsOf(b, node, receiver);
  if (!name) return b.call(receiver, args);
  if (argNodes[0] && SENDS.test(name.text))
    return sent(b, name, written && (receiver ?? x.unknown()), argNodes[0], args);
  if (argNodes.length > 0) nameFields(b, name.text, written ? receiver : implicitSelf(b), argNodes);
  nameClasses(b, node, name.text, argNodes);
  if (!written) {
    const [result, record] = [bareCall(b, name, args), testRecord(b, name.text, argNodes)];
    return record ? x.intersection([result, record]) : result;
  }
  nameMocked(b, node, name.text, receiver);
  if (name.text === 'any_instance') return x.instanceOf(receiver);
  if (name.text === 'class') return x.typeOf(receiver);
  if (name.text === 'new')
    return b.new(isConstant(written) ? receiver : b.site(x.typeOf(x.instanceOf(receiver)), name), args);
  if (name.text === 'push') addElement(b, written, args[0]);
  const result = b.call(b.member(receiver, name, Space.Callable), args);
  // The cache gives what its block gave, now or before.
  const isCached = name.text === 'fetch' && written.text === 'Rails.cache' && node.field('block');
  return isCached ? b.call(args.at(-1)!.b as Expr) : knownResult(b, name.text, args, result);
}
