/** The keys of a YAML, JSON or properties file, as one flat list. */
import { visit } from 'jsonc-parser';
import { isAlias, isMap, isScalar, isSeq, LineCounter, parseAllDocuments } from 'yaml';

export interface Entry {
  /** The keys that lead to it. An item of a list has its position. */
  path: (string | number)[];
  line: number;
  /** Absent for a map or a list. */
  value?: string;
}

const MAX_DEPTH = 40;

function jsonEntries(text: string): Entry[] {
  const entries: Entry[] = [];
  const enter = (_at: number, _length: number, line: number, _column: number, pathOf: () => Entry['path']) => {
    const path = pathOf();
    if (typeof path.at(-1) === 'number') entries.push({ path, line: line + 1 });
    return path.length < MAX_DEPTH;
  };
  visit(
    text,
    {
      onObjectBegin: enter,
      onArrayBegin: enter,
      onObjectProperty: (key, _at, _length, line, _column, pathOf) =>
        void entries.push({ path: [...pathOf(), key], line: line + 1 }),
      onLiteralValue(value, _at, _length, line, _column, pathOf) {
        const path = pathOf();
        if (typeof path.at(-1) === 'number') entries.push({ path, line: line + 1 });
        if (path.length > 0) entries.at(-1)!.value = String(value);
      },
    },
    { allowTrailingComma: true },
  );
  return entries;
}

/** A list for each document of the file. What an alias repeats is listed only where it is written. */
function yamlEntries(text: string): Entry[][] {
  const lineCounter = new LineCounter();
  const add = (entries: Entry[], path: Entry['path'], start: unknown, node: unknown): void => {
    const at = (start as { range?: number[] } | null)?.range?.[0];
    const value = isScalar(node) ? String(node.value ?? '') : isAlias(node) || node === null ? '' : undefined;
    if (path.length > 0 && at !== undefined) entries.push({ path, line: lineCounter.linePos(at).line, value });
    if (path.length >= MAX_DEPTH) return;
    if (isSeq(node)) node.items.forEach((item, position) => add(entries, [...path, position], item, item));
    if (isMap(node))
      for (const { key, value } of node.items)
        if (isScalar(key)) add(entries, [...path, String(key.value)], key, value);
  };
  return parseAllDocuments(text, { lineCounter, uniqueKeys: false, prettyErrors: false }).map(({ contents }) => {
    const entries: Entry[] = [];
    add(entries, [], undefined, contents);
    return entries;
  });
}

/** Undoes what pasting leaves. A line that is indented with a tab has no known parent, so it is left out. */
const tidied = (yaml: string): string => yaml.replace(/(?<=:)\u00a0/g, ' ').replace(/^(?:```.*|\t.*)/gm, '');

const PROPERTY = /^\s*([^\s#!=:][^\s=:]*)\s*[=:\s]?\s*(.*?)\s*$/;

function propertyEntries(text: string): Entry[] {
  const lines = text.split('\n');
  return lines.flatMap((line, at) => {
    const isContinued = /^\s*[^\s#!].*(?<!\\)(?:\\\\)*\\$/.test(lines[at - 1] ?? '');
    const [, key, value] = (!isContinued && PROPERTY.exec(line)) || [];
    return key ? { path: key.split('.'), line: at + 1, value } : [];
  });
}

/** One list for each document. A file that is nested too deeply to parse has none. */
export function entriesIn(path: string, written: string): Entry[][] {
  const text = written.replace(/\r\n?/g, '\n');
  try {
    if (/\.properties$/i.test(path)) return [propertyEntries(text)];
    return /\.jsonc?$/i.test(path) ? [jsonEntries(text)] : yamlEntries(tidied(text));
  } catch (error) {
    if (error instanceof RangeError) return [];
    throw error;
  }
}
