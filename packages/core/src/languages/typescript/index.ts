import { takeOffers } from '../../facts/offers.js';
import { dialectOf } from '../kit/embedding/language.js';
import type { Language, Semantics } from '../language.js';
import { AngularTemplate, isAngularTemplate } from './angular/template.js';
import { scriptGrammar } from './components.js';
import { conventions, isTestFile, JSDOC_TYPES, looseCalls } from './conventions.js';
import { dialect } from './dialect.js';
import { extract } from './extract.js';
import { LIBRARY, outlineOf, STANDARD_FILE } from './library.js';
import { readMarkup } from './markup.js';
import { isModuleManifest, namedManifests } from './modules/manifests.js';
import { Resolver } from './modules/resolver.js';
import { GLOBALS, WHOLE_EXPORT } from './reader.js';
import { embedAstro, embedMdx } from './jsx-hosts.js';

const KEYWORDS = `await break case catch class const continue debugger default delete do else enum export extends false finally for
  function if import in instanceof new null return super switch this throw true try typeof var void while with yield`;

const ITERATORS = ['[Symbol.iterator]', '[Symbol.asyncIterator]'];

const semantics: Semantics = {
  protocols: {
    await: ['__awaited'],
    element: ['__element', ...ITERATORS.flatMap((method) => [`${method}().__element`, `${method}().next().value`])],
    index: ['__index', '__key'],
    call: ['__call'],
  },
  jointFields: true,
  separateStatics: 'members',
  infersFromResult: true,
  outlineOf,
  invokers: ['call', 'apply'],
  fallbackMember: '__key',
  promiseType: 'Promise',
  tupleType: 'Array',
  rootType: 'Object',
  wholeExport: WHOLE_EXPORT,
  defaultExport: 'default',
};

const family = {
  family: 'TypeScript',
  dialect,
  extract,
  isTestFile,
  isManifest: isModuleManifest,
  namedManifests,
  modules: (project) => new Resolver(project),
  library: LIBRARY,
  prelude: [{ file: STANDARD_FILE }, { namespace: GLOBALS }],
  keywords: new Set(KEYWORDS.split(/\s+/)),
  flow: () => import('./flow/index.js'),
  conventions,
  semantics,
} satisfies Partial<Language>;

export const typescript: Language = {
  ...family,
  name: 'TypeScript',
  interpreters: /^(?:tsx|ts-node|deno|bun)$/,
  extensions: { '.ts': 'typescript', '.mts': 'typescript', '.cts': 'typescript', '.tsx': 'tsx' },
};

export const javascript: Language = {
  ...family,
  name: 'JavaScript',
  interpreters: /^(?:node(?:js)?|zx)$/,
  extensions: { '.js': 'javascript', '.jsx': 'javascript', '.mjs': 'javascript', '.cjs': 'javascript' },
  // Flow's annotations are close enough to TypeScript's.
  prepare: ({ text }) => (/@flow\b/.test(text.slice(0, 1000)) ? { grammar: 'tsx' } : {}),
  conventions: { ...conventions, looseCalls, docTypes: JSDOC_TYPES },
  semantics: { ...semantics, guessByName: true },
};

const component = (name: string, extension: string): Language => ({
  ...family,
  name,
  extensions: { [extension]: 'javascript' },
  semantics: { ...semantics, callableFiles: true },
  prepare: ({ text }) => ({ ...readMarkup(text, extension === '.svelte').prepared(), grammar: scriptGrammar(text) }),
  shorthandsIn: (text) => readMarkup(text, extension === '.svelte').shorthands,
});

export const vue = component('Vue', '.vue');
export const svelte = component('Svelte', '.svelte');

export const angular = dialectOf(typescript, {
  name: 'Angular',
  recognises: { path: /\.html$/i, text: isAngularTemplate },
  extract: (_, b, { path, text }) => new AngularTemplate(b, text, takeOffers(b, path)).read(0, text.length),
});

/** Other files import these, so they are source as Vue's are. */
const jsxHost = { grammar: 'tsx', embeddedIn: undefined, extract };

export const astro = dialectOf(typescript, { ...jsxHost, name: 'Astro', extensions: '.astro', embed: embedAstro });

export const mdx = dialectOf(javascript, {
  ...jsxHost,
  name: 'MDX',
  // Without an import it can name nothing.
  recognises: { path: /\.mdx$/i, text: (text) => /^import\s/m.test(embedMdx({ path: '', text }).prepared().text) },
  embed: embedMdx,
});
