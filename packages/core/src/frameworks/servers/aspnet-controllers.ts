import { DeclFlag } from '../../facts/vocabulary.js';
import {
  allMethodsOf,
  annotationNamed,
  annotationsOf,
  baseNames,
  classesOf,
  classOf,
  lineOfDescent,
  stringsOf,
  ofAllCode,
  textOf,
  type Annotation,
  type Code,
  type Decl,
  type LinkedFile,
} from '../../semantic/index.js';
import { pathOf } from '../routes/arguments.js';
import type { Middleware } from '../routes/handlers.js';
import { ANY_METHOD } from '../routes/paths.js';
import type { Scope } from '../routes/scope.js';
import { placeOf } from '../routes/table.js';
import { nearest } from './nearest.js';

const VERB = /^Http(Get|Post|Put|Patch|Delete|Head|Options)$/;
const FILTER = /^(?:Authorize|ValidateAntiForgeryToken|EnableRateLimiting)$/;
const DEFAULT_PATTERN = '{controller=Home}/{action=Index}/{id?}';

/** The filters among the attributes of these, outermost first. */
export function filtersOf(code: Code, decls: readonly Decl[]): Middleware[] {
  const marks = decls.flatMap((decl) => annotationsOf(code, decl));
  const isOpen = marks.some(({ name }) => name === 'AllowAnonymous');
  return marks.flatMap(({ name, term }): Middleware[] => {
    const given =
      /^(?:Service|Type)Filter$/.test(name) && (term.typeArgs[0] ?? term.args[0]?.typeArgs[0] ?? term.args[0]);
    const decl = classOf((given || term.callee).value);
    if (decl)
      return given || baseNames(decl).some((base) => /Filter|Authorize/.test(base)) ? [{ name: decl.name, decl }] : [];
    return FILTER.test(name) && !(isOpen && name === 'Authorize') ? [{ name }] : [];
  });
}

function isController(code: Code, type: Decl): boolean {
  if (
    type.label !== 'Class' ||
    /\b(?:abstract|static)\b/.test(type.signature) ||
    annotationNamed(code, type, 'NonController')
  )
    return false;
  const isMarked = lineOfDescent(type).some((one) =>
    annotationNamed(code, one, 'ApiController', 'Controller', 'Route'),
  );
  return isMarked || baseNames(type).some((name) => /Controller(?:Base)?$/.test(name));
}

const templateOf = ({ term }: Annotation): string | undefined => {
  const written = term.arg('template', 0);
  return written && pathOf(written);
};

/** An attribute with a template is a route of its own. Those without one give their verbs to the `Route` attributes. */
function selectorsOf(marks: readonly Annotation[]): { methods: string[]; template?: string }[] {
  const verbs = marks.flatMap((mark) => {
    if (mark.name === 'AcceptVerbs')
      return { methods: mark.term.args.flatMap(stringsOf), template: textOf(mark.term.arg('Route')) };
    return VERB.test(mark.name) ? { methods: [mark.name.slice('Http'.length)], template: templateOf(mark) } : [];
  });
  const bare = verbs.flatMap(({ methods, template }) => (template === undefined ? methods : []));
  const methods = bare.length > 0 ? bare : [ANY_METHOD];
  const routes = marks.filter(({ name }) => name === 'Route').map((mark) => ({ methods, template: templateOf(mark) }));
  const templated = [...verbs.filter(({ template }) => template !== undefined), ...routes];
  return templated.length === 0 || (bare.length > 0 && routes.length === 0) ? [...templated, { methods }] : templated;
}

/** The patterns of conventional routing, with `[token]` for their placeholders. */
const conventionsOf = ofAllCode((code) =>
  code.callsNamed(['MapControllerRoute', 'MapDefaultControllerRoute', 'MapRoute']).flatMap((call) => {
    const written =
      call.name === 'MapDefaultControllerRoute'
        ? DEFAULT_PATTERN
        : textOf(call.arg('pattern', 1) ?? call.arg('template'));
    const pattern = written?.replace(/\{(controller|action|area)\b[^}]*\}/g, '[$1]');
    return pattern?.includes('[controller]') && pattern.includes('[action]') ? { file: call.file, pattern } : [];
  }),
);

export const controllersIn = (code: Code, file: LinkedFile): Decl[] =>
  classesOf([file]).filter((type) => isController(code, type));

export function readControllers(code: Code, file: LinkedFile, scope: Scope): void {
  const conventions = conventionsOf(code);
  for (const controller of controllersIn(code, file)) {
    const types = lineOfDescent(controller).filter(({ label }) => label !== 'Interface');
    const prefixes = types
      .map((type) => annotationsOf(code, type).filter(({ name }) => /^Route(?:Prefix)?$/.test(name)))
      .find((marks) => marks.length > 0)
      ?.map(templateOf);
    const area = textOf(types.map((type) => annotationNamed(code, type, 'Area')).find(Boolean)?.args[0]);
    const fitting = conventions.filter(({ pattern }) => pattern.includes('[area]') === (area !== undefined));
    const start = nearest(
      fitting.map(({ file }) => file),
      controller.file,
    );
    const convention = fitting.find(({ file }) => file === start)?.pattern;
    for (const handler of allMethodsOf(controller)) {
      const marks = annotationsOf(code, handler);
      const isAction =
        handler.is(DeclFlag.Exported) &&
        !handler.is(DeclFlag.Static) &&
        handler.label === 'Method' &&
        types.includes(handler.parent!.canonical);
      if (
        !isAction ||
        marks.some(({ name }) => name === 'NonAction') ||
        /^(?:On(?:Action|Result)Execut|Dispose$)/.test(handler.name)
      )
        continue;
      const action =
        textOf(annotationNamed(code, handler, 'ActionName')?.args[0]) ?? handler.name.replace(/(?<=.)Async$/, '');
      const tokens: Record<string, string | undefined> = {
        controller: controller.name.replace(/Controller$/, ''),
        action,
        area,
      };
      const middleware = filtersOf(code, [...types.toReversed(), handler]);
      for (const { methods, template } of selectorsOf(marks)) {
        const paths =
          template && /^~?\//.test(template)
            ? [template.replace('~', '')]
            : (prefixes?.map((prefix) => `${prefix}/${template ?? ''}`) ?? [template ?? convention]);
        for (const written of paths) {
          const path = written?.replace(
            /\[(controller|action|area)\]/gi,
            (token, name: string) => tokens[name.toLowerCase()] ?? token,
          );
          if (path !== undefined) scope.add({ methods, path, handler, middleware, place: placeOf(handler) });
        }
      }
    }
  }
}
