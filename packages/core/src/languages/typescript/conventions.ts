/** What tools and frameworks make of names: tests, entry points and other spellings. */
import type { Spelling } from '@gitnexus/snapshot';
import type { SyntaxNode } from '../../syntax/node.js';
import { capitalised, inCode, kebabCase, oneOf, pascalCase, type Conventions } from '../conventions.js';
import { dottedName, stringOf } from './syntax.js';

const TEST_FILE =
  /(^|\/)(__tests__|__mocks__|tests?|e2e|cypress)\/|[.-](test|spec|cy)\.[^/]*[jt]sx?$|(^|\/)test\.[cm]?[jt]s$/;
const TEST_CALLEE =
  /^([fx]?it|x?test|specify|Deno\.test|(?:it|test)(?:If|Unless|OrSkip|Skip|Only|On|When|Except)\w*)(\.(only|skip|each|for|concurrent|serial|failing|fails|fixme|skipIf|runIf))*$/;
const ROUTE_FILE = /(^|\/)(route|\+server)\.[jt]sx?$/;
const PAGE_FILE = /(^|\/)(app\/(.*\/)?(page|layout)|pages\/.*)\.[jt]sx?$/;
const HTTP_METHOD = /^(GET|HEAD|POST|PUT|PATCH|DELETE|OPTIONS)$/;

export const isTestFile = (path: string): boolean => TEST_FILE.test(path);

/** The title of the test that a call declares: `it('…', …)`, `test.each(rows)('…', …)`. */
export function testTitle(callee: SyntaxNode, title: SyntaxNode | undefined): string | undefined {
  if (title?.type !== 'string' && title?.type !== 'template_string') return undefined;
  const name = dottedName(callee.type === 'call_expression' ? callee.field('function') : callee);
  return name && TEST_CALLEE.test(name) ? (stringOf(title) ?? title.text.slice(1, -1)).replace(/\s+/g, ' ') : undefined;
}

/** Whether a runtime calls the top-level function that is exported as `exportedAs`, or is named `name`. */
export function isEntryPoint(path: string, name: string, exportedAs: string | undefined): boolean {
  if (name === 'main' || name === 'bootstrap' || exportedAs === 'handler' || exportedAs === 'activate') return true;
  if (exportedAs === 'load') return /(^|\/)\+(page|layout)[^/]*$/.test(path);
  if (exportedAs === 'default') return PAGE_FILE.test(path);
  return exportedAs !== undefined && HTTP_METHOD.test(exportedAs) && ROUTE_FILE.test(path);
}

/** A component's tag, as Vue and Nuxt derive it from the file's name and folder. */
function tagsOf(path: string): Spelling[] {
  const [file = '', folder = ''] = path.split('/').reverse();
  if (!/\.(?:vue|svelte)$/i.test(file)) return [];
  const stem = file.replace(/\..*/, '');
  const names = [stem, `${folder}-${stem}`].flatMap((name) => [name, `lazy-${name}`]);
  return inCode(...names.flatMap((name) => [pascalCase(name), kebabCase(name)]));
}

export const conventions: Conventions = {
  identifier: /^#?[\p{ID_Start}_$][\p{ID_Continue}$]*$/u,
  privatePrefix: '#',
  sealedNames: /^#/,
  primitives: oneOf('String Number'),
  importNodes: oneOf('import_statement import_alias'),
  decoratorNode: 'decorator',
  hooks: oneOf('constructor toString valueOf toJSON then'),
  inheritedHooks: oneOf(`_read _write _writev _final _destroy _construct _transform _flush render ng[A-Z]\\w+
    component(?:Did|Will)\\w+ shouldComponentUpdate getDerivedStateFrom\\w+ getSnapshotBeforeUpdate
    (?:connected|disconnected|adopted|attributeChanged)Callback`),
  frameworkFiles:
    /(?:^|\/)(?:(?:pages|routes|convex|migrations)\/.*|app\/(?:.*\/)?(?:page|layout|route|loading|error|not-found|template|default|root|sitemap|robots)|middleware|proxy|instrumentation|(?:entry|hooks)\.(?:server|client)|\+[\w.]+|[\w.-]+\.(?:config|stories|d))\.[cm]?[jt]sx?$/,
  routeFiles: {
    path: /(?:^|\/)(?:pages|routes|app)\/(?!.*\bmigrations\/|.*\.(?:config|stories|d)\.)/,
    exports: oneOf(`[a-z]+ [A-Z_]+ [A-Z][a-z]+ \\w+(?:Boundary|Fallback|Component|Element|Query|Config|Data|Metadata)
      (?:get(?:Static|Server|Initial|Layout|Config)|generate|on|client|should|auto|dynamic|fetch|report)[A-Z]?\\w*
      (?:unstable|experimental)_\\w+ maxDuration preferredRegion contentType trailingSlash prefixOverride`),
  },
  reflection: {
    searches:
      /\bthis\[[\w.]+\](?!\s*=[^=])|getOwnPropertyNames\((?:Object\.getPrototypeOf\()?this\b|\((\w+)\.prototype\)/g,
    loads:
      /\b(?:import|require)\((?!\?|\s*(?:\/\*.*?\*\/\s*)*(["'`])[^"'`$]*\1\s*[,)])|\bimport\.meta\.glob|\brequire\.context\(/,
  },
  lookedUp: oneOf('on(?:Module|Application)[A-Z]\\w+ beforeApplicationShutdown getInitialProps handleEvent'),
  knownBases: [
    { base: /^(?:Type|Range|Syntax)?Error$/, calls: oneOf('[a-z]+ (?:get|to)[A-Z]\\w+ \\w+StackTrace') },
    { base: /^angular\.(?:On[A-Z]|DoCheck|After)/, calls: /^ng[A-Z]/ },
    { base: /\bPipeTransform$/, calls: oneOf('transform') },
    { base: /\bControlValueAccessor$/, calls: oneOf('writeValue registerOn\\w+ setDisabledState') },
    { base: oneOf('@(?:Component|Directive|Injectable|Pipe|Controller)'), calls: oneOf('[a-z]+ (?:ng|can)[A-Z]\\w+') },
    { base: /^@nestjs\/common\WOn(?:Module|Application)/, calls: /^on(?:Module|Application)/ },
  ],
  inertDecorators: oneOf('action computed override autobind boundMethod deprecated'),
  standardPaths:
    /^(?:console|Math|JSON|Object|Reflect|Array|Number|String|Date|Promise|Symbol|Intl|URL(?:SearchParams)?|Headers|FormData|RegExp|fetch\(\)|document|navigator|(?:local|session)Storage|(?:node:)?(?:fs|path|os|url|util|crypto)(?:\.default)?)\.\w+$/,
  hiddenFromStrings: 'types',
  hasPrivateModules: true,
  hasClosedModules: true,
  containerHooks: /^(?:[a-z]+|(?:on|before|after|ng|can|create|handle|serialize|deserialize)[A-Z]\w*)$/,
  knownUses: [
    { by: 'the migration runner', file: /(?:^|\/)migrations\/[^/]+$/, exported: oneOf('up down') },
    { by: 'the router, as a page', file: PAGE_FILE, exported: /^[A-Z_]/, isEntryPoint: true },
    {
      by: 'Next.js, for its page',
      file: /(?:^|\/)(?:pages|app)\//,
      exported: oneOf('getServerSideProps getStatic(?:Props|Paths) generate(?:Metadata|StaticParams|Viewport)'),
    },
    {
      by: 'React, for its component',
      type: /\bextends (?:React\.)?(?:Pure)?Component\b/,
      member: /^Method (?:render|component(?:Did|Will)\w+|shouldComponentUpdate|getDerivedStateFrom\w+)$/,
    },
    {
      by: 'Stimulus, for its controller',
      file: /[_-]controller\.[jt]s$/,
      type: /\bextends Controller\b/,
      member:
        /^Method (?:initialize|(?:dis)?connect|\w+(?:ValueChanged|(?:Target|Outlet)(?:C|Disc)onnected))$|^Property (?:targets|values|classes|outlets)$/,
    },
  ],
  spellings({ name, label, filePath }) {
    if (label === 'File') return tagsOf(filePath);
    if (label === 'Interface' || label === 'TypeAlias' || !/[a-z][A-Z]/.test(name)) return [];
    // The hooks that RTK Query generates from an endpoint.
    const hooks = ['Query', 'Mutation', 'InfiniteQuery'].map((kind) => `use${capitalised(name)}${kind}`);
    const generated = label === 'Property' || label === 'Method' ? [...hooks, `useLazy${capitalised(name)}Query`] : [];
    return [{ word: kebabCase(name), isMarkup: true }, ...inCode(...generated)];
  },
};

export const JSDOC_TYPES =
  /@(?:param|arg|returns?|type|typedef|prop(?:erty)?|template|this|implements|satisfies)[ \t]*(\{[^@]{0,2000}?\}(?![^\s*]))/g;

const TESTED_AFTER = /(!|typeof|if \(|& &|\| \||[=!] =)$/;
const TESTED_BEFORE = /^(& &|\| \||\?|[=!] =)/;

/** Whether the body asks if the parameter is there, or only passes it on to code that may. */
function mayDoWithout(words: string[], name: string): boolean {
  const uses = words
    .flatMap((word, at) => (word === name && words[at - 1] !== '.' ? at : []))
    .slice(1)
    .map((at) => ({ before: words.slice(at - 2, at).join(' '), after: words.slice(at + 1, at + 3).join(' ') }));
  const isTested = uses.some(({ before, after }) => TESTED_AFTER.test(before) || TESTED_BEFORE.test(after));
  const isPassedOn = uses.every(({ before, after }) => /[(,{:=]$/.test(before) && /^[),};]/.test(after));
  return isTested || (uses.length > 0 && isPassedOn);
}

export const looseCalls: Conventions['looseCalls'] = { takesAll: (words) => words.includes('arguments'), mayDoWithout };
