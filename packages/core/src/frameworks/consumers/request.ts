import type { Code, LinkedFile, Term } from '../../semantic/index.js';
import type { Layers } from './reads/layers.js';

/** A call that hands a request to a library. Its address may still depend on the functions around it. */
export interface Request {
  call: Term;
  client: string;
  /** The address, or where `urlKey` is given an object that holds it. */
  url: Term;
  urlKey?: string;
  /** A verb, the value that names one, or an object of options whose `method` does. */
  method: string | { value: Term } | { options: Term | undefined };
  /** What the client puts before a relative address. */
  base?: Term | 'unknown';
  /** What lies between the call's result and the response's body. Absent where that is not known. */
  layers?: Layers | undefined;
  /** Functions that every response passes through, and whose result takes its place. */
  interceptors?: readonly Term[];
  /** It only looks like a client's call, and yields to one that is traced to a library. */
  isPresumed?: boolean;
}

/** Finds the requests of one kind. `requestsIn` is work as in `Code.keep`, and `name` holds what it is given. */
export interface Finder {
  name: string;
  files: readonly LinkedFile[];
  requestsIn(file: LinkedFile): Request[];
}

/** For requests that are calls of these names, perhaps only in some files. */
export function findCalls(
  code: Code,
  { name, names, among }: { name: string; names: readonly string[]; among?: readonly LinkedFile[] },
  requestOf: (call: Term) => Request | [],
): Finder {
  const allowed = among && new Set(among);
  return {
    name: `${name} ${names}`,
    files: allowed?.size === 0 ? [] : code.filesCalling(names).filter((file) => allowed?.has(file) ?? true),
    requestsIn: (file) => code.callsNamed(names, [file]).flatMap(requestOf),
  };
}
