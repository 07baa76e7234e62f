/** What a repository builds itself: a bus with its own `subscribe` and `publish`, and a registry of job definitions. */
import { capitalised } from '../../languages/conventions.js';
import { DeclKind } from '../../facts/vocabulary.js';
import {
  BY_INFERENCE,
  classOf,
  functionsCalledBy,
  methodNamed,
  propertyOf,
  textOf,
  type Code,
  type Decl,
  type LinkedFile,
  type Term,
} from '../../semantic/index.js';
import type { Framework, Workspace } from '../framework.js';
import { scopesOf } from './emitters.js';
import { exchangeOf, functionIn, HANDLER_KEYS, handlerIn, outermostCall } from './exchange.js';
import { arg, keyed, named, or } from './library.js';

const inBothCases = (...names: string[]): string[] => [...names, ...names.map(capitalised)];
const SUBSCRIBING = inBothCases('subscribe', 'on', 'listen', 'addListener', 'add_listener');
const PUBLISHING = inBothCases('publish', 'emit', 'dispatch', 'trigger', 'fire');
const ENQUEUING = ['trigger', 'enqueue', 'dispatch', 'schedule', 'queue', 'add', 'send'].flatMap((verb) => [
  `${verb}Job`,
  `${verb}Task`,
]);

/** The calls of the repository's own functions that no library accounts for. */
const ownCalls = ({ code, contracts }: Workspace, names: string[], test?: (call: Term) => boolean): Term[] =>
  code
    .callsWhere(
      'runs our own',
      names,
      (call) => call.args.length > 0 && functionsCalledBy(call).length > 0 && test?.(call) !== false,
    )
    .filter((call) => !exchangeOf(contracts).explains(call));

function isOnBus({ receiver }: Term): boolean {
  const type = receiver && classOf(receiver.value);
  return [SUBSCRIBING, PUBLISHING].every((names) => type && names.some((name) => methodNamed(type, name)));
}

function addressesOnBus(call: Term) {
  return named(arg(0))(call).flatMap((event) =>
    scopesOf(call.receiver!, (maker) => functionsCalledBy(maker).length === 0).map((scope) => ({
      ...event,
      scope,
      broker: 'bus',
    })),
  );
}

/** It is a bus only where a name is both published and subscribed to. A router's `on('GET', …)` is not. */
function addBuses(workspace: Workspace): void {
  const exchange = exchangeOf(workspace.contracts);
  const sent = ownCalls(workspace, PUBLISHING, isOnBus).flatMap((call) =>
    addressesOnBus(call).map((address) => ({ call, address })),
  );
  if (sent.length === 0) return;
  const scopes = new Set(sent.map(({ address }) => address.scope));
  const heard = new Set<string>();
  for (const call of ownCalls(workspace, SUBSCRIBING, isOnBus)) {
    for (const address of addressesOnBus(call)) {
      const handler = functionIn(call.under(address.context).args[1]);
      if (!handler || !scopes.has(address.scope)) continue;
      heard.add(address.scope);
      exchange.handle(address, handler, outermostCall(call, address.context), 'own bus');
    }
  }
  for (const { call, address } of sent)
    if (heard.has(address.scope)) exchange.send(address, outermostCall(call, address.context), 'own bus', BY_INFERENCE);
}

function isDefinition({ kind, file, body }: Decl): boolean {
  const keys = kind === DeclKind.Shape ? file.bindingsIn(body).map(({ name }) => name) : [];
  return keys.some((key) => HANDLER_KEYS.includes(key)) && keys.some((key) => /^(?:name|id|trigger)$/.test(key));
}

/** `{ name: 'seal', handler }`, with the names that it may go by. */
function definitionsIn(code: Code) {
  const definitions = (file: LinkedFile): Decl[] => file.decls.filter(isDefinition);
  const files = code.filesWhere('defines a job', (file) => definitions(file).length > 0);
  return code.keepByFile('job definitions', files, (file) =>
    definitions(file).flatMap((decl) => {
      const literal = code.term(decl.file, 0).declared(decl);
      const handler = handlerIn(literal);
      const trigger = textOf(propertyOf(propertyOf(literal, 'trigger'), 'name'));
      const names = trigger ? [trigger] : ['name', 'id'].flatMap((key) => textOf(propertyOf(literal, key)) ?? []);
      return handler ? { handler, names, trigger } : [];
    }),
  );
}

function addRegistries(workspace: Workspace): void {
  const exchange = exchangeOf(workspace.contracts);
  const jobsOf = or(keyed(arg(0), 'name', 'id'), named(arg(0)));
  const calls = ownCalls(workspace, [...ENQUEUING, 'enqueue']);
  if (calls.length === 0) return;
  const definitions = definitionsIn(workspace.code).filter(({ handler }) => !exchange.isHandler(handler));
  if (definitions.length === 0) return;
  const sent = calls.flatMap((call) => jobsOf(call).map((job) => ({ ...job, call })));
  const wanted = new Set(sent.map(({ name }) => name));
  const defined = new Set(definitions.flatMap(({ names }) => names));
  // A function enqueues only if some call of it names a definition.
  const enqueuing = new Set(sent.flatMap(({ name, call }) => (defined.has(name) ? call.name : [])));
  if (enqueuing.size === 0) return;
  const addressOf = (name: string) => ({ broker: 'jobs', name, scope: '' });
  for (const { handler, names, trigger } of definitions)
    for (const name of names)
      if (trigger || wanted.has(name)) exchange.handle(addressOf(name), handler, undefined, 'own jobs');
  for (const { name, call, context } of sent)
    if (enqueuing.has(call.name))
      exchange.send(addressOf(name), outermostCall(call, context), 'own jobs', BY_INFERENCE);
}

const homeMadeIn = (family: Framework['family']): Framework => ({
  name: 'own messages',
  family,
  isUsed: () => true,
  read(workspace) {
    addBuses(workspace);
    addRegistries(workspace);
  },
});

export const HOME_MADE = [
  homeMadeIn('TypeScript'),
  homeMadeIn('Python'),
  homeMadeIn('Go'),
  homeMadeIn('jvm'),
  homeMadeIn('C#'),
];
