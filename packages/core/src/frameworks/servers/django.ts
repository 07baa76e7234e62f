import { Op } from '../../facts/vocabulary.js';
import {
  classOf,
  HOLE,
  isFalse,
  itemsOf,
  itemsOfVariable,
  Kind,
  sourcesOf,
  textOf,
  type Code,
  type LinkedFile,
  type Term,
} from '../../semantic/index.js';
import type { Framework } from '../framework.js';
import { pathsOf, placeOfCall } from '../routes/arguments.js';
import type { Middleware } from '../routes/handlers.js';
import { pathsOfRegex } from '../routes/regex-paths.js';
import { routersOf, type RouterKind } from '../routes/routers.js';
import { keptWhole, type AddRoute } from '../routes/kept.js';
import { Scope } from '../routes/scope.js';
import { textOfPlace, type RouteSpec } from '../routes/table.js';
import { answersOf, lookupOf, viewSetAnswers } from './django-views.js';
import { nearest } from './nearest.js';

const SERVER = { name: 'Django', keepsSlash: true };
const ROUTER: RouterKind = {
  origin: /^rest_framework\w*\..*Router/,
  maker: /^rest_framework\w*\..*Router$/,
  methods: [],
};
const LIST_WRAPPERS = new Set(['i18n_patterns', 'format_suffix_patterns']);

function moduleNamed(code: Code, dotted: string | undefined, from: LinkedFile): LinkedFile | undefined {
  const ends = ['.py', '/__init__.py'].map((end) => `/${dotted?.replaceAll('.', '/')}${end}`);
  return nearest(
    code.files.filter(({ path }) => ends.some((end) => `/${path}`.endsWith(end))),
    from,
  );
}

const patternsOf = (code: Code, file: LinkedFile): Term[] => itemsOfVariable(code, file, 'urlpatterns');

const fromRegex = (source: string): string[] => pathsOfRegex(source.replaceAll(HOLE, '\\{\\?\\}'));

/** Django joins prefixes as they are, without a slash between them, so this keeps its own prefix. */
class UrlConf {
  readonly included = new Set<LinkedFile>();
  private readonly open = new Set<string>();
  private readonly registrations: Term[];

  constructor(private readonly code: Code) {
    this.registrations = code.imports(/^rest_framework/) ? code.callsNamed(['register']) : [];
  }

  read(patterns: readonly Term[], prefix: string, scope: Scope): void {
    for (const pattern of patterns.flatMap((one) => sourcesOf(one))) {
      if (this.open.has(pattern.key)) continue;
      this.open.add(pattern.key);
      this.readPattern(pattern, prefix, scope);
      this.open.delete(pattern.key);
    }
  }

  private readPattern(pattern: Term, prefix: string, scope: Scope): void {
    if (pattern.op === Op.Member && pattern.name === 'urls') return this.readRouter(pattern.object, prefix, scope);
    if (!pattern.isCall) return;
    const name = /^django\..*\.(\w+)$/.exec(pattern.callee.externalPath ?? '')?.[1] ?? pattern.name!;
    if (LIST_WRAPPERS.has(name)) {
      const lists = pattern.args.map((arg) => (arg.op === Op.Spread ? arg.inner : arg));
      return this.read(
        lists.flatMap((list) => itemsOf(list)),
        prefix,
        scope,
      );
    }
    if (name !== 'path' && name !== 're_path' && name !== 'url') return;
    const written = pattern.arg('route', 0);
    const translated = written?.isCall && /^_$|gettext/.test(written.name!) ? written.args[0] : written;
    for (const { path: text, call } of pathsOf(pattern, translated)) {
      const view = call.arg('view', 1);
      for (const path of name === 'path' ? [text] : fromRegex(text))
        if (view) this.readView(call, view, prefix + path, scope);
    }
  }

  private readView(call: Term, view: Term, path: string, scope: Scope): void {
    const [source = view] = sourcesOf(view, { intoCalls: false });
    if (source.isCall && source.name === 'include') return this.include(source.arg('arg', 0), path, scope);
    if (source.op === Op.Tuple || source.name === 'urls') return this.include(source, path, scope);
    for (const answer of answersOf(view)) scope.add({ ...answer, path, place: placeOfCall(call) });
  }

  private include(target: Term | undefined, prefix: string, scope: Scope): void {
    if (!target) return;
    // `(patterns, app_name)`
    const [pair] = sourcesOf(target).filter(({ op, parts }) => op === Op.Tuple && textOf(parts[1]) !== undefined);
    if (pair && pair.parts[0]!.key !== target.key) return this.include(pair.parts[0], prefix, scope);
    const { value } = target;
    const dotted = textOf(target);
    const module = value.kind === Kind.Module ? value.file : dotted && moduleNamed(this.code, dotted, target.file);
    const patterns = module ? patternsOf(this.code, module) : itemsOf(target);
    if (module) this.included.add(module);
    this.read(patterns, prefix, scope);
  }

  private registeredOn(router: Term): Term[] {
    const isOn = ({ receiver }: Term): boolean => routersOf(receiver, ROUTER).some(({ key }) => key === router.key);
    return this.registrations.filter(isOn);
  }

  /** What a router of drf-nested-routers puts in front of its own prefixes. */
  private nestingOf(router: Term, depth = 0): string {
    const parent = routersOf(router.arg('parent_router', 0), ROUTER)[0]?.source;
    if (!parent || depth > 8) return '';
    const prefix = textOf(router.arg('parent_prefix', 1));
    const owner = this.registeredOn(parent)
      .find((call) => textOf(call.arg('prefix', 0)) === prefix)
      ?.arg('viewset', 1);
    const view = owner && classOf(owner.value);
    const lookup = `${textOf(router.arg('lookup')) ?? 'nested'}_${view ? lookupOf(router, view) : 'pk'}`;
    return `${this.nestingOf(parent, depth + 1)}${prefix}/(?P<${lookup}>[^/.]+)/`;
  }

  private readRouter(router: Term, prefix: string, scope: Scope): void {
    for (const { source } of routersOf(router, ROUTER)) {
      const slash = isFalse(source.arg('trailing_slash')) ? '' : '/';
      for (const registration of this.registeredOn(source)) {
        for (const { path: own, call } of pathsOf(registration, registration.arg('prefix', 0))) {
          const view = classOf((call.arg('viewset', 1) ?? call.at(0)).value);
          for (const answer of view ? viewSetAnswers(call, view) : []) {
            for (const path of fromRegex(this.nestingOf(source) + own + answer.path + slash)) {
              scope.add({ ...answer, path: prefix + path.replace(/^\//, ''), place: placeOfCall(call) });
            }
          }
        }
      }
    }
  }
}

/** The entries of `MIDDLEWARE` that the repository defines. */
function projectMiddleware(code: Code, root: LinkedFile): Middleware[] {
  const lists = code
    .filesMentioning('MIDDLEWARE')
    .filter((file) => itemsOfVariable(code, file, 'MIDDLEWARE').length > 1);
  const settings = nearest(lists, root);
  return (settings ? itemsOfVariable(code, settings, 'MIDDLEWARE') : []).flatMap((item) => {
    const [, module, name] = /^(.*)\.(\w+)$/.exec(textOf(item) ?? '') ?? [];
    const decl = moduleNamed(code, module, root)?.decls.find((one) => one.name === name && !one.parent);
    return decl ? { name: decl.name, decl } : [];
  });
}

function read(code: Code, add: AddRoute): void {
  const named = code
    .filesMentioning('ROOT_URLCONF')
    .flatMap((file) =>
      itemsOfVariable(code, file, 'ROOT_URLCONF').flatMap((name) => moduleNamed(code, textOf(name), file) ?? []),
    );
  const conf = new UrlConf(code);
  const found = new Map<LinkedFile, RouteSpec[]>();
  const seen = new Set<string>();
  for (const file of new Set([...named, ...code.filesMentioning('urlpatterns')])) {
    if (conf.included.has(file)) continue;
    const specs: RouteSpec[] = [];
    const isRoot = named.includes(file);
    const scope = new Scope(SERVER, (spec) => specs.push({ ...spec, isPartial: spec.isPartial || !isRoot }));
    conf.read(patternsOf(code, file), '', scope.use(isRoot ? projectMiddleware(code, file) : []));
    // Patterns that another module imports, rather than includes, are that module's.
    found.set(
      file,
      specs.filter(({ place }) => isRoot || !seen.has(textOfPlace(place))),
    );
    for (const { place } of specs) seen.add(textOfPlace(place));
  }
  for (const [file, specs] of found) {
    if (named.includes(file) || !conf.included.has(file)) for (const spec of specs) add(spec);
  }
}

export const django: Framework = {
  name: SERVER.name,
  family: 'Python',
  isUsed: (code) => code.imports(/^(?:django\.(?:conf\.)?urls|rest_framework)\b/),
  read: keptWhole(SERVER.name, read),
};
