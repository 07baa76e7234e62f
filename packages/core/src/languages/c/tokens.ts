/** A rough lexer, for tidying a file before the grammar sees it. */

/** A whole directive is one token. Comments are none. */
export interface RawToken {
  text: string;
  start: number;
  end: number;
}

export type Range = readonly [start: number, end: number];

export interface Edit {
  range: Range;
  edit(text: string): string;
}

export const COMMENT_OR_STRING = /\/\/.*|\/\*[^]*?(?:\*\/|$)|"(?:\\[^]|[^"\\\n])*"?|'(?:\\.|[^'\\\n]){1,8}'/g;
const DIRECTIVE = String.raw`#(?:\\\r?\n|${COMMENT_OR_STRING.source}|.)*`;
const RAW_STRING = String.raw`\b(?:u8|[uUL])?R"(\w*)\([^]*?(?:\)\1"|$)`;
const TOKEN = new RegExp(
  String.raw`${DIRECTIVE}|${RAW_STRING}|${COMMENT_OR_STRING.source}|\d[\w.']*|\w+|::|->|\S`,
  'g',
);

export function tokenize(source: string): RawToken[] {
  const tokens: RawToken[] = [];
  for (const { 0: text, index: start } of source.matchAll(TOKEN)) {
    if (text[0] !== '/' || text.length === 1) tokens.push({ text, start, end: start + text.length });
  }
  return tokens;
}

export const blank = (text: string): string => text.replace(/[^\r\n]/g, ' ');

/** Replaces stretches of `source` with text of the same length. Where they overlap, the first wins. */
export function rewrite(source: string, edits: Edit[]): string {
  let result = '';
  for (const { range, edit } of edits.sort((a, b) => a.range[0] - b.range[0] || b.range[1] - a.range[1])) {
    if (range[0] >= result.length) result += source.slice(result.length, range[0]) + edit(source.slice(...range));
  }
  return result + source.slice(result.length);
}
