/** What a NestJS application sets for all of its controllers. */
import { folderOf } from '../../base/paths.js';
import { DeclKind } from '../../facts/vocabulary.js';
import {
  annotationNamed,
  classOf,
  itemsOf,
  propertyOf,
  ofAllCode,
  shared,
  sourcesOf,
  textOf,
  vocabularyOf,
  type Code,
  type Decl,
  type LinkedFile,
  type Term,
} from '../../semantic/index.js';
import { middlewareIn, pathOf } from '../routes/arguments.js';
import { middlewareOf, type Middleware } from '../routes/handlers.js';
import { ANY_METHOD, covers, joinPaths } from '../routes/paths.js';
import { nearest } from './nearest.js';

/** In the order in which they run, after the middleware proper. */
export const ENHANCERS = [
  { decorator: 'UseGuards', global: 'useGlobalGuards', token: 'APP_GUARD' },
  { decorator: 'UseInterceptors', global: 'useGlobalInterceptors', token: 'APP_INTERCEPTOR' },
  { decorator: 'UsePipes', global: 'useGlobalPipes', token: 'APP_PIPE' },
];

export interface Action {
  controller: Decl;
  method: string;
  /** Without the global prefix and the version. */
  path: string;
}

export const inPhase = (at: number, middleware: Middleware[]): Middleware[] =>
  middleware.map((one) => ({ ...one, phase: at + 1 }));

/** Whether a controller, a path or a `{ path, method }` names an action. */
function selects(selector: Term, { controller, method, path }: Action, reachesBelow: boolean): boolean {
  const named = classOf(selector.value);
  if (named) return named === controller;
  const verb = propertyOf(selector, 'method')?.name?.toLowerCase() ?? 'all';
  const text = textOf(propertyOf(selector, 'path') ?? selector)?.replace(/\(\.\*\)$/, '*');
  if (text === undefined || (verb !== 'all' && verb !== method && method !== ANY_METHOD)) return false;
  return covers(text, path) || (reachesBelow && verb === 'all' && covers(`${text}/*`, path));
}

export class NestApplication {
  readonly enhancers: Middleware[];
  private readonly prefix: Term | undefined;
  private readonly versioning: Term | undefined;
  private readonly bindings: Term[];
  private readonly modulePaths = new Map<Decl, string>();

  constructor(code: Code, files: LinkedFile[]) {
    [this.prefix] = code.callsNamed(['setGlobalPrefix'], files);
    this.versioning = code
      .callsNamed(['enableVersioning'], files)
      .find(({ args }) => (propertyOf(args[0], 'type')?.name ?? 'URI') === 'URI');
    this.bindings = code.callsNamed(['forRoutes'], files);
    this.enhancers = ENHANCERS.flatMap(({ global, token }, at) => {
      const providers = files
        .filter((file) => vocabularyOf(file).includes(token))
        .flatMap((file) =>
          file.decls.flatMap((decl) => (decl.kind === DeclKind.Shape ? code.term(file, 0).declared(decl) : [])),
        )
        .filter((object) => propertyOf(object, 'provide')?.name === token)
        .flatMap((object) => propertyOf(object, 'useClass') ?? propertyOf(object, 'useExisting') ?? []);
      return inPhase(at, [
        ...providers.map(middlewareOf),
        ...code.callsNamed([global], files).flatMap(({ args }) => middlewareIn(...args)),
      ]);
    });
    for (const { receiver, args } of code.callsNamed(['register', 'forRoutes'], files)) {
      if (receiver?.name === 'RouterModule') this.readModulePaths(code, args[0], '', 0);
    }
  }

  /** The prefix that `RouterModule` gives to the module of a controller. */
  modulePathOf(controller: Decl): string {
    return this.modulePaths.get(controller) ?? '';
  }

  /** The prefixes under which an action is served: one for each of its versions. */
  prefixesOf(action: Action, version: Term | undefined): string[] {
    const excluded = itemsOf(propertyOf(this.prefix?.args[1], 'exclude'));
    const prefix = excluded.some((one) => selects(one, action, false)) ? '' : pathOf(this.prefix?.args[0]);
    const options = this.versioning?.args[0];
    const versions = this.versioning ? itemsOf(version ?? propertyOf(options, 'defaultVersion')) : [];
    const written = propertyOf(options, 'prefix');
    const mark = written ? (textOf(written)?.replace(/^false$/, '') ?? '') : 'v';
    const segments = versions.map((one) => (textOf(one) === undefined ? '' : mark + textOf(one)));
    return (segments.length > 0 ? segments : ['']).map((segment) => `${prefix}/${segment}`);
  }

  /** What `consumer.apply(…).exclude(…).forRoutes(…)` binds to an action. */
  middlewareFor(action: Action): Middleware[] {
    return this.bindings.flatMap((call) => {
      const chain: Term[] = [];
      for (let link: Term | undefined = call; link?.isCall; link = link.receiver) chain.push(link);
      const argsOf = (name: string): Term[] => chain.flatMap((link) => (link.name === name ? link.args : []));
      const isBound =
        call.args.some((one) => selects(one, action, true)) &&
        !argsOf('exclude').some((one) => selects(one, action, false));
      return isBound ? middlewareIn(...argsOf('apply')) : [];
    });
  }

  private readModulePaths(code: Code, routes: Term | undefined, prefix: string, depth: number): void {
    for (const route of depth < 16 ? itemsOf(routes).flatMap((item) => sourcesOf(item)) : []) {
      const path = joinPaths([prefix, route.decl?.kind === DeclKind.Shape ? pathOf(propertyOf(route, 'path')) : '']);
      const module =
        route.decl?.kind === DeclKind.Type ? route.decl : classOf((propertyOf(route, 'module') ?? route.at(0)).value);
      for (const listed of itemsOf(
        propertyOf(module && annotationNamed(code, module, 'Module')?.args[0], 'controllers'),
      )) {
        const controller = classOf(listed.value);
        if (controller) this.modulePaths.set(controller, path);
      }
      this.readModulePaths(code, propertyOf(route, 'children'), path, depth + 1);
    }
  }
}

const startsOf = ofAllCode((code) => {
  const starts = code.callsNamed(['create'], code.filesMentioning('NestFactory')).map(({ file }) => file);
  const mains = starts.filter(({ path }) => /(?:^|\/)main\.\w+$/.test(path));
  return mains.length > 0 ? mains : starts;
});

const SETUP = [
  'setGlobalPrefix',
  'enableVersioning',
  'forRoutes',
  'RouterModule',
  ...ENHANCERS.flatMap(({ global, token }) => [global, token]),
];

const applicationAt = shared((code, start: LinkedFile | void) => {
  const isItsOwn = (file: LinkedFile): boolean =>
    folderOf(nearest(startsOf(code), file)?.path ?? '') === folderOf(start?.path ?? '');
  return new NestApplication(code, code.filesMentioning(...SETUP).filter(isItsOwn));
});

/** The application that is started nearest to a file. */
export const applicationOf = (code: Code, file: LinkedFile): NestApplication =>
  applicationAt(code, nearest(startsOf(code), file));
