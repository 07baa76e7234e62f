/** What a file is when no extractor reads it. That decides which of its words are prose, and how its lines are shown. */
import type { TextKind } from '@gitnexus/snapshot';
import { extensionOf } from '../languages/registry.js';

/** By the name that `status` shows. */
const TEMPLATES: Record<string, string> = {
  astro: '.astro',
  ejs: '.ejs',
  erb: '.erb .rhtml',
  freemarker: '.ftl .ftlh',
  'go-template': '.tmpl .tpl .gohtml .gotmpl .templ',
  haml: '.haml .slim',
  handlebars: '.hbs .handlebars .mustache .gjs .gts',
  heex: '.heex .eex .leex',
  html: '.html .htm .xhtml',
  jinja: '.jinja .jinja2 .j2 .njk .djhtml .mako',
  jsp: '.jsp .jspf .jspx .tag',
  liquid: '.liquid',
  mdx: '.mdx .svx',
  pug: '.pug .jade',
  qml: '.qml',
  razor: '.razor .cshtml .vbhtml .aspx .ascx',
  storyboard: '.storyboard .xib',
  twig: '.twig .phtml .latte',
  velocity: '.vm',
  xaml: '.xaml .axaml .fxml',
};

const CODE: Record<string, string> = {
  assembly: '.s .asm',
  clojure: '.clj .cljs .cljc',
  cmake: '.cmake',
  cobol: '.cob .cbl',
  coffeescript: '.coffee',
  cython: '.pyx .pxd',
  elm: '.elm',
  erlang: '.erl .hrl',
  fortran: '.f90 .f95 .f03',
  fsharp: '.fs .fsi .fsx',
  graphql: '.graphql .gql .graphqls',
  groovy: '.groovy .gradle',
  haskell: '.hs',
  jbuilder: '.jbuilder .builder',
  julia: '.jl',
  matlab: '.m',
  nim: '.nim',
  notebook: '.ipynb',
  ocaml: '.ml .mli',
  perl: '.pl .pm',
  prisma: '.prisma',
  protobuf: '.proto .thrift',
  sql: '.sql',
  'visual-basic': '.vb',
};

const byExtension = (kind: TextKind, table: Record<string, string>) =>
  Object.entries(table).flatMap(([name, list]) => list.split(' ').map((end) => [end, { name, kind }] as const));

const HOLDS_CODE = new Map([...byExtension('template', TEMPLATES), ...byExtension('code', CODE)]);

const DOCUMENT = /\.(?:mdc?|markdown|rst|txt|adoc|asciidoc|org|rdoc|tex|html-fragment)$/i;
const NOTICE = /(?:^|\/)(?:LICEN[CS]E|COPYING|NOTICE|AUTHORS|CHANGELOG|CHANGES|README)[\w-]*$/;
/** Translations, styles, records and what tools generate. None of them runs our code by its name. */
const DATA =
  /\.(?:pot?|xlf|xliff|arb|strings|css|scss|sass|less|svg|csv|tsv|jsonl|ndjson|graphml|log|patch|diff|snap|map|lock|sum)$|[-.]lock\.(?:json|yaml)$|(?:^|\/)(?:locales?|i18n|langs?|translations?)\/.*\.(?:json|ya?ml|properties)$/i;
const TEMPLATE_FOLDER = /(?:^|\/)(?:templates?|views|layouts|_includes)\//;

const MINIFIED_LINE_LENGTH = 500;
const MINIFIED_FILE_LENGTH = 2048;

/** Only JavaScript gets minified. Elsewhere a long line is data, in a file that is still worth reading. */
export function isMinified(path: string, read: () => string): boolean {
  if (!/\.[cm]?js$/i.test(path)) return false;
  if (/\.min\.[cm]?js$/i.test(path)) return true;
  const text = read();
  return text.length > MINIFIED_FILE_LENGTH && text.split('\n').length < text.length / MINIFIED_LINE_LENGTH;
}

/** Names the kinds of file that hold code and are only searched. */
export const searchedLanguageOf = (path: string): string | undefined => HOLDS_CODE.get(extensionOf(path))?.name;

/** Whatever is not known counts as configuration, whose matches are listed and whose values are hidden. */
export function textKindOf(path: string): TextKind {
  const known = HOLDS_CODE.get(extensionOf(path));
  if (known) return known.kind;
  if (path.endsWith('CMakeLists.txt')) return 'code';
  if (DOCUMENT.test(path)) return TEMPLATE_FOLDER.test(path) ? 'template' : 'prose';
  return DATA.test(path) || NOTICE.test(path) ? 'prose' : 'configuration';
}

/** As `database.yml.erb` and `.env.j2` do. */
export const makesConfiguration = (path: string): boolean =>
  HOLDS_CODE.get(extensionOf(path))?.kind === 'template' &&
  /\.(?:env|ya?ml|toml|ini|cfg|cnf|conf|properties)\.\w+$/i.test(path);

const TRANSLATION =
  /\.(?:xlf|xliff|arb|strings)$|(?:^|\/)(?:locales?|i18n|langs?|translations?)\/.*\.(?:json|ya?ml|properties)$/i;
const ENGLISH = /(?:^|[/._-])en(?:[_-][a-z]{2})?[/.]/i;
/** Longer configuration is a data set. */
const MAX_CONFIGURATION_LENGTH = 200_000;

export const hasHeadings = (path: string): boolean => DOCUMENT.test(path) || NOTICE.test(path) || path.endsWith('.mdx');

export const isTranslation = (path: string): boolean => TRANSLATION.test(path);

/**
 * Whether a question in words may lead to a file that has no extractor.
 * Of translations, one language is enough.
 */
export function isDocument(path: string, kind: TextKind, text: string): boolean {
  if (kind === 'configuration') return text.length <= MAX_CONFIGURATION_LENGTH;
  if (kind !== 'prose') return kind !== 'unread';
  return isTranslation(path) ? ENGLISH.test(path) : hasHeadings(path);
}
