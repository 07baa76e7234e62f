/** Handlers that write their answer to an object that they are given, as in Express and Gin, or render it, as in Rails. */
import { DeclKind, Op, Role } from '../../../facts/vocabulary.js';
import {
  functionsCalledBy,
  Kind,
  sourcesOf,
  ofOneFile,
  type Binding,
  type Code,
  type Decl,
  type Term,
} from '../../../semantic/index.js';
import { ValueReader } from '../of-value.js';
import { OPEN } from '../shape.js';
import type { Style } from '../style.js';
import { outcomeOf, type Response } from './response.js';

const MAX_HELPERS = 4;
const STATUS_SETTERS = /^(?:status|code|Status|WriteHeader|writeHead)$/;
const GIN_WRITERS = /^(?:(?:Indented|Pure|Secure|Ascii)?JSON|AbortWithStatusJSON)$/;

const callRefsIn = ofOneFile(({ file, start, end }: Decl) =>
  [...file.refs()]
    .filter((ref) => ref.role === Role.Call && ref.start >= start && ref.start < end)
    .sort((a, b) => a.start - b.start),
);

const callsIn = (context: Term, decl: Decl): Term[] => callRefsIn(decl).map(({ call }) => context.at(call, decl.file));

/** Whether a value is one of `writers`, or is reached from one: `res.status(404)`, `c.Writer`. */
function isWriter(term: Term | undefined, writers: readonly Binding[]): boolean {
  if (!term) return false;
  const { op } = term;
  if (op === Op.Local) return term.locals.some((binding) => writers.includes(binding));
  if (op === Op.Member) return /^(?:Writer|raw)$/.test(term.name!) && isWriter(term.object, writers);
  return op === Op.Call
    ? isWriter(term.receiver, writers)
    : (op === Op.Narrow || op === Op.Cast) && isWriter(term.inner, writers);
}

/** The body that a call sends, and the status if the call itself gives one. */
function sentBy(
  call: Term,
  writers: readonly Binding[],
): { body: Term | undefined; status?: Term | undefined } | undefined {
  const { name = '', receiver, args } = call;
  const [first, second] = args;
  if (name === 'Encode') {
    const encoder = receiver && sourcesOf(receiver).find((source) => source.name === 'NewEncoder');
    return isWriter(encoder?.args[0], writers) ? { body: first } : undefined;
  }
  if (name === 'JSON' && isWriter(first, writers)) return { body: args.at(-1) };
  if (!isWriter(receiver, writers) || !first) return undefined;
  if (GIN_WRITERS.test(name)) return second ? { body: second, status: first } : { body: first };
  if (name === 'Write') {
    const [bytes] = sourcesOf(first, { intoCallers: false });
    const marshal = bytes?.op === Op.Item && /^Marshal/.test(bytes.object.name ?? '') ? bytes.object : undefined;
    return { body: marshal ? marshal.args[0] : first };
  }
  if (!/^(?:json|jsonp|send|end)$/.test(name)) return undefined;
  let chain = receiver;
  while (chain?.isCall && !STATUS_SETTERS.test(chain.name!)) chain = chain.receiver;
  return { body: first, status: chain?.args[0] };
}

class Writes {
  readonly responses: Response[] = [];
  /** The calls that answer, so that returning one is no second answer. */
  readonly calls = new Set<string>();

  constructor(private readonly style: Style) {}

  visit(context: Term, decl: Decl, writers: readonly Binding[], depth: number): void {
    let pending: Term | undefined;
    for (const call of callsIn(context, decl)) {
      const sent = sentBy(call, writers);
      if (isWriter(call, writers)) this.calls.add(call.key);
      if (sent) {
        // A status that is set apart may belong to another branch.
        const outcome = sent.status || !pending ? outcomeOf(sent.status) : this.after(pending, call);
        this.responses.push({ shape: new ValueReader(this.style).shape(sent.body), outcome });
        pending = undefined;
      } else if (STATUS_SETTERS.test(call.name ?? '') && isWriter(call.receiver, writers)) pending = call;
      else this.handOver(call, writers, depth);
    }
  }

  private after(setter: Term, call: Term): Response['outcome'] {
    const outcome = outcomeOf(setter.args[0]);
    return outcome === 'error' && setter.ref!.scope !== call.ref!.scope ? 'either' : outcome;
  }

  private handOver(call: Term, writers: readonly Binding[], depth: number): void {
    const positions = call.args.flatMap((arg, at) => (!arg.isCall && isWriter(arg, writers) ? at : []));
    if (positions.length === 0) return;
    const helpers = functionsCalledBy(call);
    const isLost =
      helpers.length === 0 ? call.callee.value.kind === Kind.Unknown || call.name === 'Render' : depth >= MAX_HELPERS;
    if (isLost) return void this.responses.push({ shape: OPEN, outcome: 'success' });
    for (const helper of helpers) {
      const given = positions.flatMap((at) => helper.parameters[at] ?? []);
      this.visit(call.assuming(helper, call, true), helper, given, depth + 1);
    }
  }
}

export function writtenResponses(code: Code, handler: Decl, style: Style, writers: readonly Binding[]): Writes {
  const writes = new Writes(style);
  writes.visit(code.term(handler.file, 0), handler, writers, 0);
  return writes;
}

/** Rails: `render json: user, status: :created`, here or in the controller's own methods. */
export function renderedResponses(context: Term, action: Decl, style: Style, depth = 0): Response[] {
  return callsIn(context, action).flatMap((call): Response | Response[] => {
    if (call.receiver?.op !== Op.This) return [];
    if (call.name === 'render')
      return { shape: new ValueReader(style).shape(call.arg('json')), outcome: outcomeOf(call.arg('status')) };
    const helpers = depth < MAX_HELPERS ? functionsCalledBy(call).filter(({ kind }) => kind === DeclKind.Function) : [];
    return helpers.flatMap((helper) => renderedResponses(call.assuming(helper, call, true), helper, style, depth + 1));
  });
}
