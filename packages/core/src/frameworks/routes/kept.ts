/** Lets a server's routes outlast the edits that do not concern them. Each `read` is work as in `Code.keep`. */
import type { Code, LinkedFile } from '../../semantic/index.js';
import type { Workspace } from '../framework.js';
import type { RouteSpec } from './table.js';

export type AddRoute = (spec: RouteSpec) => void;

function collected(read: (add: AddRoute) => void): RouteSpec[] {
  const specs: RouteSpec[] = [];
  read((spec) => specs.push(spec));
  return specs;
}

/** For a server whose routes follow from one tree of files. */
export const keptWhole =
  (name: string, read: (code: Code, add: AddRoute) => void) =>
  ({ code, routes }: Workspace): void => {
    for (const spec of code.keep(`routes of ${name}`, () => collected((add) => read(code, add)))) routes.add(spec);
  };

/** For one whose routes each file states by itself. */
export function addRoutesByFile(
  { code, routes }: Workspace,
  given: unknown,
  files: readonly LinkedFile[],
  read: (file: LinkedFile, add: AddRoute) => void,
): void {
  const specs = code.keepByFile(['routes', given], files, (file) => collected((add) => read(file, add)));
  for (const spec of specs) routes.add(spec);
}
