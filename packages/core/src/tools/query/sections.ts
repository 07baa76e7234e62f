/** Cuts a file that has no symbols into what a reader would ask for: sections, keys, statements or blocks. */
import { baseName } from '../../base/paths.js';
import { keyOf } from '../../query/match-lines.js';
import { hasHeadings, isTranslation, searchedLanguageOf, textKindOf } from '../../text/kinds.js';

export type SectionKind = 'Section' | 'Key' | 'Statement' | 'Block';

export interface Section {
  name: string;
  startLine: number;
  endLine: number;
}

/** Where a section starts, counted from 0. It runs up to the next. */
type Start = [at: number, name: string];

const FENCE = /^\s*(?:```|~~~)/;
const HEADING = /^(?:#{1,6}|={1,6}) +(.*[^\s#])/;
const ANCHOR = / \{:? ?#[^{}]*\}$/;
const UNDERLINE = /^([=\-~^*"#+])\1{2,}\s*$/;
const COMMENT = /^\s*(?:#|;|\/\/|--|\/?\*|<!--)/;
const TABLE = /^\[\[?([\w. "-]+)\]\]?\s*(?:#.*)?$/;
/** A key with spaces, or with letters outside ASCII. */
const WORDY_KEY = /^\s*(?:"([^"]+)"|([\p{L}_][\p{L}\d_.-]*))(?:\s*:(?:\s|$)| = )/u;
const MAX_BLOCK_LINES = 30;

function* headings(lines: string[]): Generator<Start> {
  const frontMatterEnd = lines[0] === '---' ? lines.indexOf('---', 1) : -1;
  let isFenced = false;
  for (let at = frontMatterEnd + 1; at < lines.length; at++) {
    const line = lines[at]!;
    const isUnderlined = /^\S/.test(line) && /[\p{L}\d]/u.test(line) && UNDERLINE.test(lines[at + 1] ?? '');
    if (FENCE.test(line)) isFenced = !isFenced;
    else if (!isFenced && HEADING.test(line)) yield [at, HEADING.exec(line)![1]!.replace(ANCHOR, '')];
    else if (!isFenced && isUnderlined) yield [at++, line.trim()];
  }
}

/** A comment belongs to what follows it. */
function withComment(lines: string[], at: number): number {
  while (at > 0 && COMMENT.test(lines[at - 1]!)) at--;
  return at;
}

/** Indentation and `[table]` lines say what a key is part of. */
function* keys(lines: string[]): Generator<Start> {
  let around: { indent: number; key: string }[] = [];
  for (const [at, line] of lines.entries()) {
    const table = TABLE.exec(line)?.[1];
    const key =
      table ?? (COMMENT.test(line) ? undefined : (keyOf(line) ?? WORDY_KEY.exec(line)?.slice(1).find(Boolean)));
    if (key === undefined) continue;
    const indent = table ? -1 : line.search(/[^\s-]/);
    around = [...around.filter((outer) => outer.indent < indent), { indent, key }];
    yield [withComment(lines, at), around.map((each) => each.key).join('.')];
  }
}

function* statements(lines: string[]): Generator<Start> {
  let isOpen = false;
  let isInBody = false;
  for (const [at, line] of lines.entries()) {
    if (!line.trim() || COMMENT.test(line)) continue;
    if (!isOpen)
      yield [
        withComment(lines, at),
        line.replace(/\s*(?:[(;'=]|\b(?:values|as|with|identified by|password)\b).*/is, '').trim() ||
          line.trim().split(/\W/)[0]!,
      ];
    if ((line.match(/\$\w*\$/g)?.length ?? 0) % 2 === 1) isInBody = !isInBody;
    isOpen = isInBody || !/;\s*(?:--.*)?$|^go\s*$/i.test(line);
  }
}

function* blocks(lines: string[], name: string): Generator<Start> {
  for (let at = 1, start = 0; at < lines.length; at++) {
    const opensBlock = /^\S/.test(lines[at]!) && !lines[at - 1]!.trim();
    if (opensBlock || at - start >= MAX_BLOCK_LINES) yield [(start = at), name];
  }
}

const STARTS = { Section: headings, Key: keys, Statement: statements, Block: blocks };

export function sectionKindOf(path: string): SectionKind {
  const kind = textKindOf(path);
  if (searchedLanguageOf(path) === 'sql') return 'Statement';
  if (kind === 'configuration' || isTranslation(path)) return 'Key';
  return kind !== 'code' && hasHeadings(path) ? 'Section' : 'Block';
}

/** In order. What stands before the first has the file's name. */
export function sectionsOf(path: string, lines: string[]): Section[] {
  const starts: Start[] = [[0, baseName(path)], ...STARTS[sectionKindOf(path)](lines, baseName(path))];
  return starts.flatMap(([at, name], position) => {
    let end = starts[position + 1]?.[0] ?? lines.length;
    while (end > at && /^[\s}\],]*$/.test(lines[end - 1]!)) end--;
    return end > at ? { name, startLine: at + 1, endLine: end } : [];
  });
}
