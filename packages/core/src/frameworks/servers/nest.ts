import {
  allMethodsOf,
  annotationNamed,
  annotationsOf,
  classesOf,
  lineOfDescent,
  propertyOf,
  sourcesOf,
  type Code,
  type Decl,
  type LinkedFile,
  type Term,
} from '../../semantic/index.js';
import type { Framework, Workspace } from '../framework.js';
import { middlewareIn, pathsOf } from '../routes/arguments.js';
import type { Middleware } from '../routes/handlers.js';
import { addRoutesByFile } from '../routes/kept.js';
import { ANY_METHOD, joinPaths } from '../routes/paths.js';
import { Scope } from '../routes/scope.js';
import { placeOf } from '../routes/table.js';
import { ENHANCERS, inPhase, applicationOf } from './nest-application.js';

const SERVER = { name: 'NestJS' };
const MAPPING = /^(?:Get|Post|Put|Patch|Delete|Head|Options|Search|All|Sse)$/;

/** The decorators of a declaration, with those that the repository's own bundle through `applyDecorators`. */
function decoratorsOf(code: Code, decl: Decl): Term[] {
  const opened = (term: Term, depth: number): Term[] =>
    sourcesOf(term).flatMap((source) =>
      source.name === 'applyDecorators' && depth < 4 ? source.args.flatMap((arg) => opened(arg, depth + 1)) : source,
    );
  return annotationsOf(code, decl).flatMap(({ term }) => opened(term, 0));
}

/** Of two decorators of one kind, the lower one applies first. */
function enhancersOf(code: Code, decl: Decl): Middleware[] {
  const decorators = decoratorsOf(code, decl).reverse();
  return ENHANCERS.flatMap(({ decorator }, at) =>
    inPhase(
      at,
      decorators.flatMap(({ name, args }) => (name === decorator ? middlewareIn(...args) : [])),
    ),
  );
}

function controllersIn(code: Code, file: LinkedFile): { controller: Decl; mark: Term }[] {
  return classesOf([file]).flatMap((controller) => {
    if (controller.decorators.length === 0) return [];
    const mark =
      annotationNamed(code, controller, 'Controller') ??
      decoratorsOf(code, controller).find(({ name }) => name === 'Controller');
    return mark?.callee.externalPath?.startsWith('@nestjs/') ? { controller, mark } : [];
  });
}

function readControllers(code: Code, file: LinkedFile, scope: Scope): void {
  for (const { controller, mark } of controllersIn(code, file)) {
    const application = applicationOf(code, file);
    const [options] = mark.args;
    const isObject = options && sourcesOf(options).some(({ decl }) => decl);
    const bases = pathsOf(mark, isObject ? propertyOf(options, 'path') : options);
    const shared = [
      ...application.enhancers,
      ...lineOfDescent(controller)
        .reverse()
        .flatMap((type) => enhancersOf(code, type)),
    ];
    for (const handler of allMethodsOf(controller)) {
      const mapping = annotationsOf(code, handler).find(({ name }) => MAPPING.test(name));
      if (!mapping) continue;
      const method = { All: ANY_METHOD, Sse: 'get' }[mapping.name] ?? mapping.name.toLowerCase();
      const version =
        annotationNamed(code, handler, 'Version')?.args[0] ?? (isObject ? propertyOf(options, 'version') : undefined);
      for (const base of bases) {
        for (const own of pathsOf(mapping.term, mapping.term.args[0])) {
          const action = {
            controller,
            method,
            path: joinPaths([application.modulePathOf(controller), base.path, own.path]),
          };
          const middleware = [...application.middlewareFor(action), ...shared, ...enhancersOf(code, handler)];
          for (const prefix of application.prefixesOf(action, version)) {
            scope
              .nested(prefix)
              .add({ methods: [method], path: action.path, handler, middleware, place: placeOf(handler) });
          }
        }
      }
    }
  }
}

function read(workspace: Workspace): void {
  const { code } = workspace;
  // It routes as the server below it does, which is Express by default.
  const server = { ...SERVER, ignoresCase: !code.imports(/^@nestjs\/platform-fastify$/) };
  const files = code.filesWhere('has a controller', (file) => controllersIn(code, file).length > 0);
  addRoutesByFile(workspace, server, files, (file, add) => readControllers(code, file, new Scope(server, add)));
}

export const nest: Framework = {
  name: SERVER.name,
  family: 'TypeScript',
  isUsed: (code) => code.imports(/^@nestjs\/common/),
  read,
};
