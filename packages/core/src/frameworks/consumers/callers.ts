import { DeclKind, Role } from '../../facts/vocabulary.js';
import {
  classOf,
  declsOf,
  descendsFrom,
  NO_NODE,
  nodeOf,
  ofAllCode,
  shared,
  type Code,
  type Decl,
  type Term,
} from '../../semantic/index.js';

/** `useSWR(key, fetcher)` calls its fetcher with its key, so it stands for a call of the fetcher. */
export const SWR_HOOKS = ['useSWR', 'useSWRImmutable', 'useSWRMutation'];

export const SWR = /^swr\b/;

export const functionsOf = (term: Term | undefined): Decl[] =>
  declsOf(term).filter((decl) => decl.kind === DeclKind.Function && !decl.file.isLibrary);

const swrCalls = ofAllCode((code) => code.callsNamed(SWR_HOOKS, code.filesImporting(SWR)));

/** A function that is no symbol of the graph has no edges, but only its own file can name it. */
const localCalls = (code: Code, decl: Decl): Term[] =>
  (decl.name ? [...decl.file.refs()] : [])
    .filter(({ role, name }) => role === Role.Call && name === decl.name)
    .map(({ call }) => code.term(decl.file, call))
    .filter((call) => functionsOf(call.callee).includes(decl));

/** A call of the overridden method on one subclass never runs the method of another. */
function mayRun({ receiver }: Term, { parent }: Decl): boolean {
  const type = receiver && parent?.kind === DeclKind.Type ? classOf(receiver.value) : undefined;
  const owner = parent?.canonical;
  return (
    !type || type === owner || type.label === 'Interface' || descendsFrom(type, owner!) || descendsFrom(owner!, type)
  );
}

export const callersOf = shared((code, decl: Decl): Term[] => {
  const isSymbol = nodeOf(decl) !== NO_NODE || decl.label === 'Constructor';
  const direct = isSymbol ? code.callersOf(decl).filter((call) => mayRun(call, decl)) : localCalls(code, decl);
  return [...direct, ...swrCalls(code).filter(({ args }) => functionsOf(args[1]).includes(decl))];
});
