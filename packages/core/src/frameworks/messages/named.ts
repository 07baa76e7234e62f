/** Reads the libraries whose messages go by a name, through constants and through the repository's own wrappers. */
import { DeclKind, Op } from '../../facts/vocabulary.js';
import {
  annotatedWith,
  classOf,
  externalPaths,
  methodNamed,
  type Code,
  type Decl,
  type Term,
} from '../../semantic/index.js';
import { declaredTypesOf, makersOf } from '../contracts/written-types.js';
import type { Framework, Workspace } from '../framework.js';
import { exchangeOf, functionIn, handlerIn, isOfDependency, outermostCall, type Call } from './exchange.js';
import type { Address } from './address.js';
import type { Form, Library, Written } from './library.js';

const pathsOf = (call: Term): string[] =>
  [call.callee, call.receiver].flatMap((one) => (one ? externalPaths(one.value) : []));

function isOf(call: Term, { isDistinct }: Form, { on, claims }: Library): boolean {
  if (isDistinct || pathsOf(call).some((path) => on.test(path)) || claims?.(call)) return true;
  const { receiver } = call;
  if (!receiver || classOf(receiver.value)) return false;
  const origins = [...declaredTypesOf(receiver), ...makersOf(receiver)];
  return origins.some((origin) => externalPaths(origin.value).some((path) => on.test(path)));
}

const addressesOf = (call: Term, form: Form, { broker, reserved }: Library) =>
  form
    .to(call)
    .flatMap((written: Written) => (reserved?.test(written.name) ? [] : { ...written, broker: form.broker ?? broker }));

/** Each address that a call of a form names, with the call that chose it and, for a subscription, its handler. */
const usesOf = (code: Code, library: Library, side: 'sends' | 'handles', form: Form) =>
  code.keepByCalls(
    [library.name, library.on.source, side, library[side].indexOf(form)],
    form.calls?.split(' ') ?? [],
    (call) =>
      (isOfDependency(call) && isOf(call, form, library) ? addressesOf(call, form, library) : []).map(
        ({ context, ...address }) => {
          const outer = outermostCall(call, context);
          const handler = side === 'handles' ? handlerGiven(call.under(context), outer, form) : undefined;
          return { address, handler, call: { key: outer.key, ref: outer.ref } };
        },
      ),
  );

/** A wrapper's own callback serves every topic. The function that its caller gives is this one's. */
function handlerGiven(call: Term, outer: Term, form: Form): Decl | undefined {
  const given = outer.key === call.key ? [] : outer.allArgs.flatMap((arg) => handlerIn(arg) ?? []);
  return given.at(-1) ?? functionIn(form.handler?.(call));
}

function addHandlers({ code, contracts }: Workspace, library: Library): void {
  const feeds = library.feeds?.(code);
  const handle = (address: Address, handler: Decl | undefined, call?: Call): void => {
    const fed = address.group ? [] : (feeds?.(address.name) ?? []);
    for (const one of [...(address.name.includes('\n') ? [] : [address]), ...fed])
      exchangeOf(contracts).handle({ ...one, broker: address.broker }, handler, call, library.name);
  };
  for (const form of library.handles) {
    for (const { address, handler, call } of usesOf(code, library, 'handles', form)) handle(address, handler, call);
    for (const { decl, term: mark } of form.marks ? annotatedWith(code, ...form.marks.split(' ')) : []) {
      const isOurs =
        mark.op === Op.Member
          ? externalPaths(mark.value).some((path) => library.on.test(path))
          : !mark.receiver || isOf(mark, form, library);
      const handler = decl.kind === DeclKind.Type && form.method ? methodNamed(decl, form.method) : decl;
      if (isOurs && handler)
        for (const address of addressesOf(markOn(mark, decl), form, library)) handle(address, handler);
    }
  }
}

/** Lets a form's reader find what a decorator stands on. */
const markOn = (mark: Term, decl: Decl): Term => mark.assuming(MARKED, mark.declared(decl));
const MARKED = 'marked';
export const markedWith = (mark: Term): Decl | undefined => mark.assumption(MARKED)?.choice.decl;

function addSenders({ code, contracts }: Workspace, library: Library): void {
  for (const form of library.sends)
    for (const { address, call } of usesOf(code, library, 'sends', form))
      exchangeOf(contracts).send(address, call, library.name);
}

const reading = (library: Library, read: typeof addSenders): Framework => ({
  name: library.name,
  family: library.family,
  isUsed: library.isUsed,
  read: (workspace) => read(workspace, library),
});

export const handlersOf = (library: Library): Framework => reading(library, addHandlers);
export const sendersOf = (library: Library): Framework => reading(library, addSenders);
