/** Whether something between handler and client may change every body, as by putting it into an envelope. */
import { DeclKind, Op, Role } from '../../../facts/vocabulary.js';
import {
  fieldOf,
  isOurModule,
  moduleImportedBy,
  symbolOf,
  textOf,
  vocabularyOf,
  shared,
  type Code,
  type Decl,
  type Term,
} from '../../../semantic/index.js';
import type { Middleware } from '../../routes/handlers.js';
import type { Route } from '../../routes/table.js';
import type { Style } from '../style.js';

/** What one file of such middleware shows. */
export interface Sign {
  /** It mentions all of these. */
  words: string[];
  /** It assigns to the member that is the first word, on a value of this name. */
  assignedOn?: RegExp;
  /** Of the dependencies' values that are given to the first word, one is not known to leave bodies alone. */
  installs?: RegExp;
  /** A controller overrides the method that is the first word. */
  overrides?: boolean;
}

/** Whose code we cannot read is trusted only by a name that says it does something else. */
const HARMLESS = String.raw`auth login permi policy ^can\b role guard secur cors csrf xsrf csp helmet hsts https ssl jwt
  passport bearer session cookie signed verified guest parser urlencoded multipart multer upload formbody limit throttl
  attack timeout valid check pipe celebrate log morgan pino trac metric sentry monitor profil debug timing time$
  request.?id real.?ip prox host header recover exception error static whitenoise favicon compress gzip deflat etag cache
  locale i18n rout endpoint swagger openapi health websocket sensible autoload require atomic transaction extension
  ^django\. ^actiondispatch ^(?:express|hono)[./] gin-gonic go-chi labstack gofiber ^(?:api|web|body|param|query|\(inline\))$`;
const LEAVES_BODIES = new RegExp(HARMLESS.split(/\s+/).join('|'), 'i');

export const mayRewrite = ({ name, decl, origin = '' }: Middleware): boolean =>
  (!decl || decl.kind === DeclKind.Variable) && !LEAVES_BODIES.test(name) && !LEAVES_BODIES.test(origin);

/** How a value from a dependency is written or imported. Nothing for one of the repository's own. */
function foreignNameOf(term: Term | undefined): string | undefined {
  const given = term?.isCall && term.name === 'require' ? term.args[0] : term;
  return given && !symbolOf(given.isCall ? given.callee : given) ? (term!.externalPath ?? textOf(given)) : undefined;
}

function shows(code: Code, { words, assignedOn, installs, overrides }: Sign): boolean {
  const [first] = words as [string];
  const files = code.filesMentioning(first).filter((file) => words.every((word) => vocabularyOf(file).includes(word)));
  if (overrides)
    return files.some(({ path, decls }) => path.includes('controllers/') && decls.some(({ name }) => name === first));
  if (installs) {
    const calls = code.callsNamed([first], files).filter(({ receiver }) => installs.test(receiver?.name ?? ''));
    return calls.some(({ args }) => {
      const name = foreignNameOf(args[first.startsWith('insert') ? 1 : 0]);
      return name !== undefined && !LEAVES_BODIES.test(name);
    });
  }
  if (!assignedOn) return files.length > 0;
  // In JavaScript, to assign a function may declare a member.
  const declares = ({ name, parent }: Decl): boolean =>
    name === first && parent?.kind === DeclKind.Extension && assignedOn.test(parent.name);
  if (files.some(({ decls }) => decls.some(declares))) return true;
  return code.refsNamed([first], files).some(({ role, file, expr }) => {
    const target = code.term(file, expr);
    return role === Role.Write && target.op === Op.Member && assignedOn.test(target.object.name ?? '');
  });
}

const showsAny = shared((code, _: void, signs: readonly Sign[]) => signs.some((sign) => shows(code, sign)));

/** A dependency's classes that a Python setting lists, such as a renderer that writes keys in camel case. */
const listsForeign = shared((code, _: void, settings: readonly string[]) =>
  code.filesMentioning(...settings).some((file) =>
    vocabularyOf(file).some((text) => {
      const [, top = ''] = /^(\w+)(?:\.\w+)*\.\w*(?:Renderer|Middle[wW]are)$/.exec(text) ?? [];
      return (
        top !== '' &&
        top !== 'rest_framework' &&
        !LEAVES_BODIES.test(text) &&
        !isOurModule(moduleImportedBy(file, text.replace(/\.\w+$/, '')))
      );
    }),
  ),
);

export function isRewrapped(code: Code, { middleware }: Route, { file, parent: view }: Decl, style: Style): boolean {
  const { rewrappers = [], rendererField, rewrapperSettings } = style;
  if (middleware.some(mayRewrite) || showsAny(code, undefined, rewrappers)) return true;
  if (rewrapperSettings && listsForeign(code, undefined, rewrapperSettings)) return true;
  return !!rendererField && view?.kind === DeclKind.Type && !!fieldOf(code.term(file, 0), view, rendererField);
}
