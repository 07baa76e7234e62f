import { stripVTControlCharacters } from 'node:util';
import { dim, number } from './style.js';

/** What a view gives: lines, in any nesting. `false` and `undefined` stand for parts that do not apply. */
export type Lines = string | false | undefined | Lines[];

export function flatten(lines: Lines): string[] {
  if (Array.isArray(lines)) return lines.flatMap(flatten);
  return typeof lines === 'string' ? lines.split('\n') : [];
}

export const indent = (lines: Lines): string[] => flatten(lines).map((line) => line && `  ${line}`);

/** The parts that apply, with an empty line between them. */
export const paragraphs = (...parts: Lines[]): string[] =>
  parts
    .map(flatten)
    .filter((lines) => lines.length > 0)
    .flatMap((lines, at) => (at === 0 ? lines : ['', ...lines]));

/** A heading with its branches. A branch may be a tree itself. Nothing, if there is no branch. */
export function tree(heading: string, branches: Lines[]): string[] {
  const shown = branches.map(flatten).filter((lines) => lines.length > 0);
  const drawn = shown.flatMap((lines, at) => {
    const [first, rest] = at === shown.length - 1 ? ['└─ ', '   '] : ['├─ ', '│  '];
    return lines.map((line, row) => dim(row === 0 ? first : rest) + line);
  });
  return drawn.length > 0 ? [heading, ...drawn] : [];
}

/** The last line of a list that was cut. */
export const more = (total: number, shown: number, how = ''): Lines =>
  total > shown && dim(`+${number(total - shown)} more${how && ` (${how})`}`);

const width = (cell: string): number => stripVTControlCharacters(cell).length;
const isFigure = (cell: string): boolean => /^([\d,.]+(%| m?s)?|-)$/.test(stripVTControlCharacters(cell));

/** Lines up rows. A column that holds only figures, below the optional head, is set to the right. */
export function columns(rows: string[][], head?: string[]): string[] {
  const all = head ? [head.map(dim), ...rows] : rows;
  const layout = (all[0] ?? []).map((_, column) => ({
    size: all.reduce((widest, row) => Math.max(widest, width(row[column] ?? '')), 0),
    isRight: rows.every((row) => isFigure(row[column] ?? '')),
  }));
  return all.map((row) =>
    layout
      .map(({ size, isRight }, column) => {
        const cell = row[column] ?? '';
        const gap = ' '.repeat(size - width(cell));
        return isRight ? gap + cell : cell + gap;
      })
      .join('  ')
      .trimEnd(),
  );
}
