/** Tells sentences from names, in strings, comments and markup. Where it cannot tell, the text is not prose. */
import { Region, type Regions } from './regions.js';

const QUERY = /\bselect\b[^]{0,2000}?\bfrom\b|\b(?:insert\s+into|update\s+\S+\s+set|delete\s+from|order\s+by)\b/i;
/** One line of a query that is put together from several. */
const CLAUSE =
  /\b(?:SELECT|FROM|JOIN|WHERE|GROUP BY)\b|\b(?:from|join) [A-Z]\w+ \w{1,4}\b|\b(?:where|and|or) \w+\.\w+ /;
const TEMPLATE_SIGN = /\{\{|[#$]\{|<[A-Za-z][\w-]*[\s>]/;
const CODE_SIGN = /[={}<>;|]|\w\.\w+\(/;
const PATH = /\/|\w\.(?:html?|txt|css|md|png|svg)['"]$/;
const TWO_WORDS = /\p{L}[:,.!?]? +['"(]?[\p{L}%]/u;
/** `name desc` and `id, title` name fields. */
const FIELD_LIST = /^\W*\w+(?:\.\w+)*(?: (?:asc|desc)|, ?\w+(?:\.\w+)*)+\W*$/i;

/** With `inserts`, `#{…}` is the language's own insertion, as `${…}` is in backquotes. */
export function regionOfString(written: string, inserts = false): Region {
  const insertion = inserts ? /#\{[^{}]*\}?/g : written.startsWith('`') ? /\$\{[^{}]*\}?/g : undefined;
  const text = insertion ? written.replace(insertion, '%s') : written;
  if (TEMPLATE_SIGN.test(text)) return Region.MixedMarkup;
  if (!/\s/.test(text)) return PATH.test(text) && !CODE_SIGN.test(text) ? Region.Path : Region.String;
  if (QUERY.test(text) || CLAUSE.test(text) || FIELD_LIST.test(text)) return Region.String;
  if (CODE_SIGN.test(text)) return Region.MixedString;
  return TWO_WORDS.test(text) || /: \W*$/.test(text) ? Region.Prose : Region.String;
}

const LOG_CALL =
  /(?:\b(?:console|s?log|logg(?:er|ing))\.(?:trace|debug|info|warn(?:ing)?|error|exception|critical)|\.log(?:Trace|Debug|Information|Warn(?:ing)?|Error|Critical)?|\bnew Logger)\($/i;
/** A translation's key or default text: `t('cart.title')`, `formatMessage({ id: 'cart.title' })`. */
const TRANSLATION =
  /(?:(?:^|[^\w.]|\bi18n\.)\$?t\(|(?:formatMessage\(\{|<FormattedMessage)\s+?id(?:: |=)|formatMessage\(\{id: |\bdefaultMessage(?:: |=))$/;
const TEST_CALL = /(?:^|\s)(?:describe|it|test)\($/;
const TEST_BLOCK = /(?:^|\s)(?:describe|context|it|test) $/;
const CALLBACK = /^, (?:async )?(?:\(\) =>|function\b)/;

/** Whether only people read a string, however short it is: a log's message, a translation or a test's title. */
export function isCaption(text: string, start: number, end: number): boolean {
  if (text.startsWith(' do', end)) return TEST_BLOCK.test(text.slice(Math.max(0, start - 10), start));
  const isArgument = text[start - 1] === '(';
  if (!isArgument && !/(?:id|ge)(?:: |=)$/.test(text.slice(start - 4, start))) return false;
  const before = text.slice(Math.max(0, start - (isArgument ? 20 : 80)), start);
  if (TRANSLATION.test(before)) return true;
  return LOG_CALL.test(before) || (TEST_CALL.test(before) && CALLBACK.test(text.slice(end, end + 20)));
}

/** Comments that a compiler, a checker or a test runner reads. */
const DIRECTIVE = /^(?:\/\/(?:go:|export )|#\s*type:).*|(?:@(?:dataProvider|depends)|>>>) .*/gm;

export function paintComment(regions: Regions, text: string, start: number, end: number): void {
  regions.fill(Region.Prose, start, end);
  for (const { 0: line, index } of text.slice(start, end).matchAll(DIRECTIVE))
    regions.fill(Region.String, start + index, start + index + line.length);
}

export function paintDocTypes(regions: Regions, text: string, types: RegExp): void {
  for (const { 0: tag, 1: type, index } of text.matchAll(types)) {
    const end = index + tag.length;
    for (let at = end - type!.length; at < end && regions[at] === Region.Prose; at++) regions[at] = Region.DocType;
  }
}

const CONTEXT = 60;
const WORDS_BEFORE = /(?:(?:^|[\s>"'`])(?:\p{L}[\p{L}'’-]*[,:.]? ){1,2})?$/u;
const WORDS_AFTER = /^(?:[,:.]? \p{L}[\p{L}'’-]*(?=[\s,.:!?<"'`]|$)){0,2}/u;
const STATEMENT = /^\s*(?:import|export|if|unless|for|while|else|elsif|return|var|let|const|new|await|[-=@])/;
const countOf = (words: string): number => words.match(/\p{L}[\p{L}'’-]*/gu)?.length ?? 0;

/** Whether a word stands alone between spaces, among at least two more. */
export function isInSentence(text: string, start: number, end: number): boolean {
  if (!/[\s>"'`]/.test(text[start - 1] ?? ' ') || !/^(?:[,:.!?]?(?:[\s<"'`]|$))/.test(text.slice(end, end + 2)))
    return false;
  const before = text.slice(Math.max(0, start - CONTEXT), start);
  const line = before.slice(before.lastIndexOf('\n') + 1);
  if (STATEMENT.test(line + text.slice(start, end)) || /\{[^}]*$|=["'][^"']*$/.test(line)) return false;
  return countOf(WORDS_BEFORE.exec(line)![0]) + countOf(WORDS_AFTER.exec(text.slice(end, end + CONTEXT))![0]) >= 2;
}

/** From each opening to its closing. One that is never closed takes the rest, so no text is searched twice. */
const spans = (...pairs: string[]): string => pairs.map((pair) => pair.replace(' ', '[^]*?(?:') + '|$)').join('|');

const REMARKS = spans(
  '<!--(?!\\s*ko\\s) -->',
  '\\{#\\s #\\}',
  '<%(?:#|--) %>',
  '\\{\\{-?\\s*(?:--|!|/\\*) \\}\\}',
  '@\\* \\*@',
  '<style\\b </style>',
);
const INSERTED = spans('\\{\\{ \\}\\}', '\\{% %\\}', '<% %>');
const TAG = /<\/?[A-Za-z](?:"[^"]*"|'[^']*'|[^<>"']+(?![^<>"']))*>/.source;
const MARKUP_PART = new RegExp(
  `(${REMARKS})|${spans('<script\\b </script>', '<\\? \\?>')}|${INSERTED}|\\{[^{}]*\\}|${TAG}`,
  'g',
);
/** What a template puts into a comment or a style sheet still runs. */
const INSERTION = new RegExp(`${INSERTED}|\\$\\{[^{}]*\\}|v-bind\\([^()]*\\)|@\\w+\\.\\w.*`, 'g');
const LABEL = />([\s\p{L}\p{N},.!?'’-]+)</gu;

/** One reading for all HTML-like dialects: tags and braces hold code, and the text between them may. */
export function markupRegions(text: string): Regions {
  const regions = new Uint8Array(text.length).fill(Region.MixedMarkup);
  for (const { 1: label, index } of text.matchAll(LABEL))
    if (!/\w\.\w/.test(label!)) regions.fill(Region.Prose, index, index + label!.length + 1);
  for (const { 0: part, 1: remark, index } of text.matchAll(MARKUP_PART)) {
    regions.fill(
      remark && index + part.length < text.length ? Region.Prose : Region.Markup,
      index,
      index + part.length,
    );
    for (const inner of /^<(?:!|style)/.test(remark ?? '') ? part.matchAll(INSERTION) : [])
      regions.fill(Region.Markup, index + inner.index, index + inner.index + inner[0].length);
  }
  return regions;
}

/** A JSON value of several words. */
const VALUE = /(?<=": ?)"(?=[^"\n]* )(?:[^"\\\n]|\\.)*"/g;
/** A command starts in lower case, or names a path or a flag. */
const SENTENCE = /^"\p{Lu}\p{Ll}(?:(?! -|[/$_]|\w\.\w).)*$/u;
const DEPENDENCIES = /"(?:(?:dev|peer|optional)D|d)ependencies"\s*:\s*\{[^{}]*\}/g;
const REMARK = /^[ \t]*(?:#(?:#*\s|$)|\/\/|--\s|;|\/\*|\*\s).*|<!--(?:[^<]|<(?!!--)){0,10000}?-->/gm;

/** For a file of unknown syntax: only a line that starts as a comment is prose, a quoted sentence, and a list of dependencies. */
export function plainRegions(text: string): Regions {
  const regions = new Uint8Array(text.length);
  for (const { 0: value, index } of text.matchAll(VALUE))
    if (SENTENCE.test(value) && regionOfString(value) === Region.Prose)
      regions.fill(Region.Prose, index, index + value.length);
  for (const { 0: remark, index } of [...text.matchAll(REMARK), ...text.matchAll(DEPENDENCIES)])
    regions.fill(Region.Prose, index, index + remark.length);
  return regions;
}
