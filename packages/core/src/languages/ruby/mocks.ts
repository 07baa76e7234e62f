/** A mock names the methods that it stands in for: Mocha's and Minitest's `expects(:save)`, RSpec's `receive(:save)`. */
import { Op, x, type Expr, type FactsBuilder } from '../../facts/index.js';
import type { SyntaxNode } from '../../syntax/node.js';
import { methodNamed } from './forwarding.js';
import { isInTest } from './tests.js';
import { namesIn } from './words.js';

const STUBS = /^(?:expects?|stubs?|unstub)$/;
const EXPECTS = /^(?:to|not_to|to_not)$/;
const RECEIVES = /^(?:receive|have_received|receive_messages)$/;

function nameMethods(b: FactsBuilder, object: Expr, call: SyntaxNode): void {
  const args = call.child('argument_list')?.children ?? [];
  const named = args[0]?.type === 'pair' ? args : args.slice(0, 1);
  for (const name of named.flatMap(namesIn)) methodNamed(b, object, name);
}

/** The first call of `receive(:save).with(1).once`. */
function headOf(call: SyntaxNode): SyntaxNode {
  const receiver = call.field('receiver');
  return receiver?.type === 'call' ? headOf(receiver) : call;
}

/** For a call with a written receiver. */
export function nameMocked(b: FactsBuilder, call: SyntaxNode, method: string, receiver: Expr): void {
  if (STUBS.test(method) && isInTest(b)) return nameMethods(b, receiver, call);
  const matcher = EXPECTS.test(method) ? call.child('argument_list')?.firstChild : undefined;
  const head = matcher?.type === 'call' ? headOf(matcher) : undefined;
  if (!head || !RECEIVES.test(head.field('method')?.text ?? '') || receiver?.op !== Op.Call) return;
  const [subject] = receiver.b as Expr[];
  const isOfClass = call.field('receiver')!.field('method')?.text.endsWith('any_instance_of');
  nameMethods(b, isOfClass ? x.instanceOf(subject) : subject, head);
}

/** What a call that makes a mock gives. One that names no class may stand for anything. */
export function mockOf(b: FactsBuilder, method: string, [first]: readonly Expr[]): Expr {
  if (/^instance_(?:double|spy)$/.test(method) && first?.op !== Op.Literal) return x.instanceOf(first);
  if (/^(?:class|object)_(?:double|spy)$/.test(method) && first?.op !== Op.Literal) return first;
  return /^(?:mock|stub|(?:instance_)?(?:double|spy))$/.test(method) && isInTest(b) ? x.unknown() : undefined;
}
