/** The paths that a regular expression for a URL stands for, with `<name>` for each capture. */

const MAX_PATHS = 16;
const TOKEN = /\\.|\[(?:\\.|[^\]\\])*\]|\((?:\?P?<\w+>|\?<?[:=!]|\?\w+\))?|[*+?]\??|\{\d+,?\d*\}|[^]/g;
const QUANTIFIER = /^(?:[*+?]|\{\d)/;

const product = (heads: string[], tails: string[]): string[] =>
  heads.flatMap((head) => tails.map((tail) => head + tail)).slice(0, MAX_PATHS);

/** Reads up to the end of the open group. `tokens` is reversed, and is used up. */
function alternatives(tokens: string[]): string[] {
  const done: string[] = [];
  let paths = [''];
  for (let token = tokens.pop(); token !== undefined && token !== ')'; token = tokens.pop()) {
    if (token === '|') {
      done.push(...paths);
      paths = [''];
    } else paths = product(paths, repeated(token, tokens));
  }
  return [...done, ...paths].slice(0, MAX_PATHS);
}

function repeated(token: string, tokens: string[]): string[] {
  const once = token.startsWith('(') ? group(token, tokens) : [atom(token)];
  const quantifier = QUANTIFIER.test(tokens.at(-1) ?? '') ? tokens.pop()! : '';
  if (!quantifier) return once;
  if (!quantifier.startsWith('?')) return [token === '.' ? '<path:param>' : '<param>'];
  return token === '/' ? once : ['', ...once];
}

function group(opening: string, tokens: string[]): string[] {
  if (opening.endsWith(')')) return [''];
  const inner = alternatives(tokens);
  if (opening === '(?:') return inner;
  if (/[=!]$/.test(opening)) return [''];
  const name = /<(\w+)>/.exec(opening)?.[1];
  if (!name && inner.some((path) => /\/|<(?!param>|path:)/.test(path))) return inner;
  return [`<${inner[0] === '<path:param>' ? 'path:' : ''}${name ?? 'param'}>`];
}

function atom(token: string): string {
  if (/^(?:[\^$]|\\[AZbz])$/.test(token)) return '';
  return /^(?:\[.|\\[dwS])/.test(token) ? '<param>' : token.replace(/^\\/, '');
}

export function pathsOfRegex(source: string): string[] {
  return [...new Set(alternatives((source.match(TOKEN) ?? []).reverse()))];
}
