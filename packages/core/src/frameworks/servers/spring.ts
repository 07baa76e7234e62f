import {
  allMethodsOf,
  annotationsOf,
  classesOf,
  classOf,
  HOLE,
  itemsOf,
  lineOfDescent,
  ofAllCode,
  stringsOf,
  type Annotation,
  type Code,
  type Decl,
  type LinkedFile,
  type Term,
} from '../../semantic/index.js';
import type { Framework, Workspace } from '../framework.js';
import { outermostCalls, pathsOf } from '../routes/arguments.js';
import { middlewareOf, type Middleware } from '../routes/handlers.js';
import { addRoutesByFile } from '../routes/kept.js';
import { ANY_METHOD, covers, joinPaths } from '../routes/paths.js';
import { Scope } from '../routes/scope.js';
import { placeOf } from '../routes/table.js';
import { isConcrete, versionsOf } from './annotated.js';
import { basePathFor } from './base-path.js';
import { nearest } from './nearest.js';

export const SPRING = { name: 'Spring', keepsSlash: true };
const MAPPING = /^(?:Request|Get|Post|Put|Patch|Delete)Mapping$/;
const SECURITY = /^(?:PreAuthorize|PostAuthorize|Secured|RolesAllowed)$/;

/** The first annotation that matches on any of these, or on one of the repository's own annotations there. */
function findMark(code: Code, decls: readonly Decl[], pattern: RegExp): Annotation | undefined {
  const marks = decls.flatMap((decl) => annotationsOf(code, decl));
  const composed = marks.flatMap((mark) => {
    const own = classOf(mark.term.callee.value);
    const inner = own && annotationsOf(code, own).find(({ name }) => pattern.test(name));
    return inner ? { name: inner.name, term: mark.term.allArgs.length > 0 ? mark.term : inner.term } : [];
  });
  return marks.find(({ name }) => pattern.test(name)) ?? composed[0];
}

/** A property such as `${api.base:/api}` stands for its default. */
function pathsIn(mark: Annotation | undefined): string[] {
  const named = mark?.term.arg('value') ?? mark?.term.arg('path');
  const paths = (named ? [named] : (mark?.term.args ?? [])).flatMap((written) =>
    itemsOf(written).length > 0 ? pathsOf(written, written) : [],
  );
  const resolved = paths.map(({ path }) =>
    path.replace(/\\?\$\{[^:}]*(?::([^}]*))?\}/g, (_, fallback?: string) => fallback ?? HOLE),
  );
  return resolved.length > 0 ? resolved : [''];
}

function methodsIn(mark: Annotation | undefined): string[] {
  if (mark && mark.name !== 'RequestMapping') return [mark.name.replace('Mapping', '')];
  return itemsOf(mark?.term.arg('method')).flatMap(({ name }) => name ?? []);
}

/** `registry.addInterceptor(…).addPathPatterns(…).excludePathPatterns(…)`, by the application that it belongs to. */
function interceptorReader(code: Code): (file: LinkedFile, path: string) => Middleware[] {
  const mains = code.filesMentioning('SpringBootApplication');
  const files = code.filesMentioning('InterceptorRegistry');
  const chains = outermostCalls(
    code.callsNamed(['addInterceptor', 'addPathPatterns', 'excludePathPatterns', 'order'], files),
  );
  const interceptors = chains.flatMap((chain) => {
    const argsOf = (name: string): Term[] => chain.flatMap((call) => (call.name === name ? call.args : []));
    const [given] = argsOf('addInterceptor');
    if (!given) return [];
    const decl = classOf(given.value);
    const [added, excluded] = [
      argsOf('addPathPatterns').flatMap(stringsOf),
      argsOf('excludePathPatterns').flatMap(stringsOf),
    ];
    return {
      middleware: decl ? { name: decl.name, decl } : middlewareOf(given),
      added,
      excluded,
      main: nearest(mains, given.file),
    };
  });
  return (file, path) =>
    interceptors.flatMap(({ middleware, added, excluded, main }) => {
      const isIn = (patterns: string[]): boolean => patterns.some((pattern) => covers(pattern, path));
      return main === nearest(mains, file) && (added.length === 0 || isIn(added)) && !isIn(excluded) ? middleware : [];
    });
}

const sharedInterceptors = ofAllCode((code) => interceptorReader(code));

const controllersIn = (code: Code, file: LinkedFile): Decl[] =>
  classesOf([file]).filter((type) => isConcrete(type) && findMark(code, lineOfDescent(type), /^(?:Rest)?Controller$/));

function readControllers(code: Code, file: LinkedFile, scope: Scope): void {
  const interceptorsOf = sharedInterceptors(code);
  for (const controller of controllersIn(code, file)) {
    const types = lineOfDescent(controller);
    const base = findMark(code, types, MAPPING);
    for (const handler of allMethodsOf(controller)) {
      const versions = versionsOf(controller, handler);
      const mapping = findMark(code, versions, MAPPING);
      if (!mapping) continue;
      const listed = [...methodsIn(base), ...methodsIn(mapping)];
      const guard = findMark(code, [...versions, ...types], SECURITY);
      for (const prefix of pathsIn(base)) {
        for (const path of pathsIn(mapping)) {
          const middleware = [
            ...interceptorsOf(controller.file, joinPaths([prefix, path])),
            ...(guard ? [{ name: guard.name }] : []),
          ];
          scope.nested(prefix).add({
            methods: listed.length > 0 ? listed : [ANY_METHOD],
            path,
            handler,
            middleware,
            place: placeOf(handler),
          });
        }
      }
    }
  }
}

function read(workspace: Workspace): void {
  const { code } = workspace;
  for (const file of code.filesWhere('has a controller', (one) => controllersIn(code, one).length > 0)) {
    const base = basePathFor(workspace, file, 'spring');
    addRoutesByFile(workspace, [SPRING.name, base], [file], (_, add) =>
      readControllers(code, file, new Scope(SPRING, add).nested(base)),
    );
  }
}

export const spring: Framework = {
  name: SPRING.name,
  family: 'jvm',
  isUsed: (code) => code.filesMentioning('RestController', 'Controller').length > 0,
  read,
};
