/** Calls that keep a value for later: React's state, signals, Redux's actions and Vuex's mutations. */
import { DeclKind, Op } from '../../../facts/vocabulary.js';
import { propertyOf, sourcesOf, textOf, usesIn, ofAllCode, type Decl, type Term } from '../../../semantic/index.js';
import { wrapped, type Carried, type Carrier } from './carried.js';
import { CALL, place, REFERENCE } from './layers.js';

/** Gives a value to `setUsers` of `const [users, setUsers] = useState()`, or to the `resolve` of a new promise. */
export function carryIntoSetter(flow: Carrier, setter: Term, carried: Carried): boolean {
  const [source] = sourcesOf(setter, { intoCalls: false, intoCallers: false });
  const stored = { ...carried, frame: undefined };
  if (source?.op === Op.Item && source.object.name === 'useState') flow.reach(source.object, wrapped(stored, place(0)));
  else if (source?.op === Op.Local && source.name === 'resolve') {
    const executor = source.file.scopeDecl(source.locals[0]!.scope);
    const promise = source.at(executor?.context ?? 0).expectingCall;
    if (promise) flow.reach(promise, carried);
  } else return false;
  return true;
}

/** Each use of a reducer's `action` under a `case`, with the types that it may have there. */
const actionsIn = ofAllCode((code) =>
  code.filesMentioning('action').flatMap((file) =>
    [...usesIn(file).locals]
      .flatMap(([{ name }, uses]) => (name === 'action' ? uses : []))
      .flatMap((use) => usesIn(file).parents.get(use) ?? [])
      .map((id) => code.term(file, id))
      .filter(({ passedTest }) => textOf(passedTest.pairKey) === 'type')
      .map((action) => ({ action, types: sourcesOf(action.passedTest.pairValue).map(textOf) })),
  ),
);

const objectMethods = (decls: readonly Decl[], ...names: string[]): Decl[] =>
  decls.filter(
    ({ kind, name, parent }) => kind === DeclKind.Function && names.includes(name) && parent?.kind === DeclKind.Shape,
  );

/** `SET_USER` in this file, or else `users/SET_USER` in the one store that it may mean. */
function commit(flow: Carrier, call: Term, payload: Carried): void {
  const [type] = call.args;
  const [name = '', namespace] = textOf(type)?.split('/').reverse() ?? [];
  const names = [name, `[${type!.name}]`].filter(Boolean);
  const own = namespace ? [] : objectMethods(call.file.decls, ...names);
  const all =
    own.length > 0
      ? own
      : call.code.filesMentioning('mutations').flatMap(({ decls }) => objectMethods(decls, ...names));
  const meant = all.length > 1 ? all.filter(({ file }) => file.path.split(/[/.]/).includes(namespace!)) : all;
  if (meant.length === 1) flow.enter(meant[0]!, call, 1, payload);
}

export function carryIntoState(flow: Carrier, call: Term, position: number, carried: Carried): boolean {
  const { name = '', receiver, file, code } = call;
  const stored = { ...carried, frame: undefined };
  if (name === 'commit' && position === 1) commit(flow, call, stored);
  else if (name === 'dispatch' && position === 0) {
    const type = textOf(propertyOf(call.args[0]?.under(carried.frame?.call ?? call), 'type'));
    for (const { action, types } of type ? actionsIn(code) : []) if (types.includes(type)) flow.reach(action, stored);
  } else if (receiver?.name === 'props') {
    // What `connect` hands to a component is written beside it.
    for (const decl of objectMethods(file.decls, name)) flow.enter(decl, call, position, carried);
  } else if (name === 'setState' && receiver?.op === Op.This) {
    for (const id of usesIn(file).fields.get('state') ?? []) flow.reach(call.at(id), stored);
  } else if (name === 'set' && receiver && call.args.length === 1) flow.store(receiver, wrapped(stored, CALL));
  else if (/^(?:ref|shallowRef)$/.test(name)) flow.reach(call, wrapped(carried, REFERENCE));
  else if (name === 'toSignal') flow.reach(call, wrapped(carried, CALL));
  else return position === 0 && carryIntoSetter(flow, call.callee, carried);
  return true;
}
