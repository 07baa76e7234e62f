// Edits of JSON with comments that touch no other byte. jsonc-parser's own `modify` reformats neighbours and moves comments.
import { createScanner, parseTree, printParseErrorCode, type Node, type ParseError } from 'jsonc-parser';
import type { Json } from './model.js';

const TAB_OR_SPACES = /^[ \t]+(?=["{[])/m;

export const lineEndOf = (text: string): string => (text.includes('\r\n') ? '\r\n' : '\n');
const endOf = (node: Node): number => node.offset + node.length;
const splice = (text: string, start: number, end: number, inserted = ''): string =>
  text.slice(0, start) + inserted + text.slice(end);

/** The top-level object, or nothing for a file of only blanks and comments. */
export function parseRoot(text: string): Node | undefined {
  const errors: ParseError[] = [];
  const root = parseTree(text.replace(/^\uFEFF/, ' '), errors, { allowTrailingComma: true, allowEmptyContent: true });
  const [error] = errors;
  if (error) {
    const line = text.slice(0, error.offset).split('\n').length;
    const cause = printParseErrorCode(error.error).replace(/\B[A-Z]/g, ' $&');
    throw new Error(`it is not valid JSON (line ${line}: ${cause.toLowerCase()})`);
  }
  if (root && root.type !== 'object') throw new Error('it does not hold a JSON object');
  return root;
}

/** Of two equal keys the last counts, as it does for the editor. */
export function findNode(from: Node | undefined, path: readonly string[]): Node | undefined {
  return path.reduce(
    (node, key) =>
      node?.type === 'object'
        ? node.children?.findLast((property) => property.children?.[0]?.value === key)?.children?.[1]
        : undefined,
    from,
  );
}

function indentAt(text: string, offset: number): string {
  return /^[ \t]*/.exec(text.slice(text.lastIndexOf('\n', offset) + 1, offset))?.[0] ?? '';
}

function render(text: string, value: Json, indent: string): string {
  const unit = TAB_OR_SPACES.exec(text)?.[0] ?? '  ';
  return JSON.stringify(value, null, unit).replaceAll('\n', lineEndOf(text) + indent);
}

/** The offset of the comma that follows a node, past any comments. */
function commaAfter(text: string, node: Node): number | undefined {
  const scanner = createScanner(text, true);
  scanner.setPosition(endOf(node));
  scanner.scan();
  return text[scanner.getTokenOffset()] === ',' ? scanner.getTokenOffset() : undefined;
}

/** Adds a last member to an object, or, without a key, a last item to a list. */
export function append(text: string, container: Node, value: Json, key?: string): string {
  const label = key === undefined ? '' : `${JSON.stringify(key)}: `;
  const close = endOf(container) - 1;
  const at = text.slice(0, close).trimEnd().length;
  const last = container.children?.at(-1);
  const closesOnOwnLine = text.slice(at, close).includes('\n');
  const hasTrailingComma = last !== undefined && commaAfter(text, last) !== undefined;
  const outer = indentAt(text, container.offset);
  const indent =
    last && text.slice(container.offset, last.offset).includes('\n')
      ? indentAt(text, last.offset)
      : outer + (TAB_OR_SPACES.exec(text)?.[0] ?? '  ');

  let added = lineEndOf(text) + indent + label + render(text, value, indent);
  if (!closesOnOwnLine) added = last ? ` ${label}${JSON.stringify(value)}` : added + lineEndOf(text) + outer;
  // Blanks at the end of a line stay on it.
  const position = closesOnOwnLine ? at + text.slice(at, close).search(/\r?\n/) : at;
  const longer = splice(text, position, position, hasTrailingComma ? `${added},` : added);
  return last && !hasTrailingComma ? splice(longer, endOf(last), endOf(last), ',') : longer;
}

export const replaceText = (text: string, node: Node, raw: string): string =>
  splice(text, node.offset, endOf(node), raw);

export const replace = (text: string, node: Node, value: Json): string =>
  replaceText(text, node, render(text, value, indentAt(text, node.offset)));

export const sourceOf = (text: string, node: Node): string => text.slice(node.offset, endOf(node));

/** Takes a value, with its key, out of its object or list. Comments around it stay. */
export function remove(text: string, value: Node): string {
  const node = value.parent?.type === 'property' ? value.parent : value;
  const container = node.parent;
  const siblings = container?.children ?? [];
  const comma = commaAfter(text, node);
  let result = comma === undefined ? text : splice(text, comma, comma + 1);

  const lineStart = result.lastIndexOf('\n', node.offset);
  const isAloneOnLine =
    /^\n[ \t]*$/.test(result.slice(lineStart, node.offset)) && /^[ \t]*\r?\n/.test(result.slice(endOf(node)));
  let start = node.offset;
  if (isAloneOnLine) start = result[lineStart - 1] === '\r' ? lineStart - 1 : lineStart;
  else if (result[start - 1] === ' ') start--;
  result = splice(result, start, endOf(node));

  const previous = siblings[siblings.indexOf(node) - 1];
  const before = previous && comma === undefined ? commaAfter(result, previous) : undefined;
  return before === undefined ? result : splice(result, before, before + 1);
}
