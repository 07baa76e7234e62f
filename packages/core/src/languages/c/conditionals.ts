/** `#if` without a build: every branch is kept, one after the other, unless they cannot be read in a row. */
import type { Range, RawToken } from './tokens.js';

interface Branch {
  directive: RawToken;
  /** The position of its first token among those that are kept. */
  first: number;
}

const CONDITIONAL = /^#\s*(if|el|endif)/;
const NEVER = /^#\s*(el)?if\s+\(?(0|false)\)?\s*($|\/[/*])/;

/** False for half of something, such as one of two heads for the same function body. */
function standsAlone(tokens: readonly RawToken[]): boolean {
  let depth = 0;
  for (const { text } of tokens) {
    if (text === '{' || text === '(') depth++;
    else if (text === '}' || text === ')') depth--;
  }
  return depth === 0 && (tokens.length === 0 || /^[;},:]$/.test(tokens.at(-1)!.text));
}

/** Gives the code that is left, without any directive, and what must be hidden from the grammar. */
export function flattenConditionals(tokens: readonly RawToken[]): { code: RawToken[]; hidden: Range[] } {
  const code: RawToken[] = [];
  const hidden: Range[] = [];
  const open: Branch[][] = [];

  function close(branches: readonly Branch[], endif: RawToken): void {
    // The usual case, and one that can nest deeply around a whole file.
    if (branches.length === 1 && !NEVER.test(branches[0]!.directive.text)) return;
    const bodies = branches.map(({ first }, at) => code.slice(first, branches[at + 1]?.first));
    const live = branches.flatMap(({ directive }, at) => (NEVER.test(directive.text) ? [] : at));
    const kept = live.every((at) => standsAlone(bodies[at]!)) ? live : live.slice(0, 1);
    code.length = branches[0]!.first;
    branches.forEach(({ directive }, at) => {
      if (kept.includes(at)) for (const token of bodies[at]!) code.push(token);
      else hidden.push([directive.start, (branches[at + 1]?.directive ?? endif).start]);
    });
  }

  for (const token of tokens) {
    if (token.text[0] !== '#') {
      code.push(token);
      continue;
    }
    const kind = CONDITIONAL.exec(token.text)?.[1];
    if (!kind) continue;
    hidden.push([token.start, token.end]);
    const branch = { directive: token, first: code.length };
    if (kind === 'if') open.push([branch]);
    else if (kind === 'el') open.at(-1)?.push(branch);
    else if (open.length > 0) close(open.pop()!, token);
  }
  return { code, hidden };
}
