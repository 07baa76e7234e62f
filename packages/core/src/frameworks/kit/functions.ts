/** The function or class that a value is. */
import { DeclKind, Op } from '../../facts/vocabulary.js';
import { lookUp } from '../../link/evaluate.js';
import { NO_NODE, type Decl } from '../../link/model.js';
import { nodeOf } from '../../link/nodes.js';
import { Kind } from '../../link/values.js';
import { functionsCalledBy, sourcesOf } from './sources.js';
import type { Term } from './term.js';

export interface Middleware {
  name: string;
  /** Absent for a dependency's middleware and for a lambda. */
  decl?: Decl;
  /** Where a framework runs its kinds of middleware one after another, the place of this one's kind. */
  phase?: number;
}

export interface Handler {
  /** The code that runs: a function, a lambda or a class. */
  decl?: Decl;
  /** The calls around it, outermost first, as in `cached(guarded(list))`. */
  wrappers: Middleware[];
}

const MAX_WRAPPERS = 8;
/** They change a function's type or receiver, and add nothing to it. */
const ADAPTERS = new Set(['HandlerFunc', 'WrapF', 'WrapH', 'partial']);

/** The functions, classes and object literals that a value may be. */
export const declsOf = (term: Term | undefined): Decl[] =>
  term ? sourcesOf(term, { intoCalls: false }).flatMap(({ decl }) => decl?.canonical ?? []) : [];

/** The repository's function or class that a call runs. */
export const calledDecl = (call: Term): Decl | undefined => functionsCalledBy(call)[0] ?? symbolOf(call.callee);

/** The graph's symbol that a name stands for. It may be a variable. */
export function symbolOf(term: Term): Decl | undefined {
  const named = lookUp(term.file, term.id).flatMap(({ members }) =>
    members.flatMap(({ binding }) => binding.decl ?? []),
  );
  const decls = [...declsOf(term).filter(({ kind }) => kind !== DeclKind.Shape), ...named];
  return decls.find((decl) => nodeOf(decl) !== NO_NODE && !decl.file.isLibrary);
}

/** Names what stands in a list of middleware: `auth`, `auth('admin')`, `new Guard()`, `express.json()`. */
export function middlewareOf(term: Term): Middleware {
  const isFactory = term.isCall && !ADAPTERS.has(term.name!);
  if (term.isCall && !isFactory && term.args[0]) return middlewareOf(term.args[0]);
  const decl = isFactory ? calledDecl(term) : symbolOf(term);
  const named = isFactory ? term.callee : term;
  const owner = named.op === Op.Member && (named.a.op === Op.Name || named.a.op === Op.Local) ? named.a : undefined;
  if (owner && (owner.value.kind === Kind.External || decl?.label === 'Method')) {
    return { name: `${owner.name}.${named.name}`, decl };
  }
  const name = named.name ?? named.externalPath;
  return { name: (decl?.name !== 'default' && decl?.name) || name || '(inline)', decl };
}

function unwrap(term: Term, depth: number): Handler | undefined {
  for (const source of sourcesOf(term, { intoCalls: false })) {
    if (source.decl && source.decl.kind !== DeclKind.Shape) return { decl: source.decl.canonical, wrappers: [] };
    if (!source.isCall || depth >= MAX_WRAPPERS) continue;
    if (source.name === 'bind' && source.receiver) return unwrap(source.receiver, depth + 1);
    for (const arg of source.args.reverse()) {
      const inner = unwrap(arg, depth + 1);
      // An argument that is a class or a call's result is more often a setting than the handler.
      if (inner?.decl?.kind !== DeclKind.Function || (arg.value.kind === Kind.Instance && !arg.isCall)) continue;
      return ADAPTERS.has(source.name!) ? inner : { ...inner, wrappers: [middlewareOf(source), ...inner.wrappers] };
    }
    const made = sourcesOf(source).find(({ decl }) => decl?.kind === DeclKind.Function)?.decl;
    if (made) return { decl: made, wrappers: [] };
    // A factory that takes nothing, and returns a dependency's handler, is the nearest symbol.
    const [factory] = depth === 0 && source.allArgs.length === 0 ? functionsCalledBy(source) : [];
    if (factory) return { decl: factory, wrappers: [] };
  }
  return undefined;
}

/** The function behind a handler, through wrappers such as `asyncHandler(list)` and factories such as `list(db)`. */
export const handlerOf = (term: Term | undefined): Handler => (term && unwrap(term, 0)) ?? { wrappers: [] };
