import { classOf, itemsOf, ofAllCode, textOf, type Code, type LinkedFile, type Term } from '../../semantic/index.js';
import type { Framework, Workspace } from '../framework.js';
import { pathsOf, placeOfCall } from '../routes/arguments.js';
import { handlerOf, type Middleware } from '../routes/handlers.js';
import { ANY_METHOD } from '../routes/paths.js';
import { addRoutesByFile } from '../routes/kept.js';
import { addRouters, type Dialect } from '../routes/router-tree.js';
import { Scope } from '../routes/scope.js';
import { controllersIn, filtersOf, readControllers } from './aspnet-controllers.js';
import { nearest } from './nearest.js';

const SERVER = { name: 'ASP.NET', ignoresCase: true };
const MAPPINGS = ['MapGet', 'MapPost', 'MapPut', 'MapPatch', 'MapDelete', 'MapMethods', 'MapGroup'];
const CONVENTIONS = ['RequireAuthorization', 'RequireRateLimiting', 'AddEndpointFilter'];
const PIPELINE = [
  'UseMiddleware',
  'UseCors',
  'UseAuthentication',
  'UseAuthorization',
  'UseRateLimiter',
  'UseAntiforgery',
];

function middlewareBy(call: Term): Middleware {
  const [type] = call.typeArgs;
  return { name: type?.name ?? call.name!, decl: type && classOf(type.value) };
}

/** Gives each file the pipeline of the application that is built nearest to it. */
const pipelineReader = ofAllCode((code) => {
  const steps = code.callsNamed(PIPELINE);
  const starts = [
    ...new Set([
      ...steps.map(({ file }) => file),
      ...code.filesMentioning('WebApplication').filter(({ path }) => path.endsWith('Program.cs')),
    ]),
  ];
  return (file: LinkedFile): Middleware[] => {
    const start = nearest(starts, file);
    return steps.filter((step) => step.file === start).map(middlewareBy);
  };
});

function dialectOf(code: Code, pipelineOf: (file: LinkedFile) => Middleware[]): Dialect {
  return {
    ...SERVER,
    origin: /WebApplication|Route\w*Builder|Endpoints\(|\.Build\(\)/,
    maker: /\.Build$/,
    application: /\.Build$|^WebApplication$|UseEndpoints\(#0\)/,
    customaryName: /^(?:app|endpoints)$/,
    methods: [...MAPPINGS, ...CONVENTIONS],
    derivers: MAPPINGS,
    isFluent: true,
    open: (made, scope) => scope.nested('', pipelineOf(made.file)),
    visit(written, scope, tree) {
      const name = written.name!;
      if (!MAPPINGS.includes(name)) return;
      const conventions = tree.callsOn(written, CONVENTIONS).map(middlewareBy);
      for (const { path, call } of pathsOf(written, written.arg('pattern', 0) ?? written.arg('prefix'))) {
        if (name === 'MapGroup') {
          tree.derive(call, scope.nested(path, conventions));
          continue;
        }
        const listed =
          name === 'MapMethods'
            ? itemsOf(call.args[1]).map((verb) => textOf(verb) ?? verb.name ?? ANY_METHOD)
            : [name.slice('Map'.length)];
        const handler = handlerOf(call.arg('handler') ?? call.args.at(-1));
        const middleware = [...conventions, ...filtersOf(code, handler.decl ? [handler.decl] : [])];
        scope.add({ methods: listed, path, handler, middleware, place: placeOfCall(call) });
      }
    },
  };
}

function read(workspace: Workspace): void {
  const { code } = workspace;
  const pipelineOf = (file: LinkedFile): Middleware[] => pipelineReader(code)(file);
  const files = code.filesWhere('has a controller', (file) => controllersIn(code, file).length > 0);
  addRoutesByFile(workspace, SERVER.name, files, (file, add) =>
    readControllers(code, file, new Scope(SERVER, add).use(pipelineOf(file))),
  );
  addRouters(workspace, dialectOf(code, pipelineOf));
}

export const aspNet: Framework = {
  name: SERVER.name,
  family: 'C#',
  isUsed: (code) => code.filesMentioning(...MAPPINGS, 'ApiController', 'ControllerBase', 'Controller').length > 0,
  read,
};
