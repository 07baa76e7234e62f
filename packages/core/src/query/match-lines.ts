/** The line of a match, as an answer may show it. This is the one place that keeps secrets out of matches. */
import { CONTRACT_LABELS, type GraphNode, type NodeIndex, type Snapshot, type TextKind } from '@gitnexus/snapshot';
import { isData } from '../frameworks/contracts/kinds.js';
import { kindOfFile } from './content.js';
import type { SnapshotView } from './view.js';
import { isSymbol } from './relations.js';
import { withoutSettings } from './secrets.js';

const MAX_LINE_LENGTH = 160;

/** A trimmed line, or the part around `column` of one that is too long. */
export function excerpt(line: string, column: number, length = MAX_LINE_LENGTH): string {
  if (line.trim().length <= length) return line.trim();
  const start = Math.max(0, column - length / 2);
  const part = line.slice(start, start + length).replace(/\p{Surrogate}/gu, '');
  return `${start > 0 ? '…' : ''}${part.trim()}${start + length < line.length ? '…' : ''}`;
}

/** `KEY=`, `"key":`, `- key:`, `ENV KEY=` or `<tag key=`. A value such as `user:password` has no key. */
const KEY =
  /^\s*(?:[-#{] *|export |ENV |ARG |<[\w:.-]+ )?(?:(["'])[\w$@/.:-]+\1\s*[:=]|[\w.-]+(?::(?=\s|$)|\s*=(?![=\s]*$)))|^\s*<[\w:.-]+/;

/** The bare key of a line of configuration. */
export const keyOf = (line: string): string | undefined =>
  KEY.exec(line)?.[0]
    .match(/[\w$@/][\w$@/.:-]*(?<!:)/g)
    ?.at(-1);

function withoutValue(line: string, word: string): string {
  const key = KEY.exec(line)?.[0].trim();
  if (!key) return `… ${word} …`;
  return key.includes(word) ? `${key} …` : `${key} … ${word} …`;
}

function shown(line: string, word: string, kind: TextKind): string {
  if (kind === 'configuration') return withoutValue(line, word);
  const text = kind === 'code' || kind === 'prose' ? withoutSettings(line) : line;
  return excerpt(text, Math.max(0, text.indexOf(word)));
}

/** A route, a setting or a column lies on a line of some other symbol. */
const holdsCode = (snapshot: Snapshot, node: NodeIndex): boolean =>
  snapshot.label(node) !== 'Route' && !(CONTRACT_LABELS.includes(snapshot.label(node)) && isData(snapshot.node(node)));

/** The innermost symbol around a line, or else its file. Nothing in a file that is only searched. */
export function holderAt(snapshot: Snapshot, path: string, line: number): GraphNode | undefined {
  let best: NodeIndex | undefined;
  let least = Infinity;
  for (const node of snapshot.nodesInFile(path)) {
    const [start, end] = snapshot.lines(node);
    const isAround = start <= line && line <= end && end - start <= least && isSymbol(snapshot.label(node));
    if (isAround && holdsCode(snapshot, node)) [best, least] = [node, end - start];
  }
  return best === undefined ? undefined : snapshot.node(best);
}

interface Place {
  name: string;
  filePath: string;
  line: number;
  kind: TextKind;
}

type Reader = Pick<SnapshotView, 'snapshot' | 'contentRetention' | 'readSource' | 'readUnindexed' | 'isIgnored'>;

/** Returns a function that gives a match's line, if the index's retention allows that. It reads each file once. */
export function lineReader(view: Reader, pending: readonly string[] = []): (place: Place) => string | undefined {
  const files = new Map<string, string[] | undefined>();
  return ({ name, filePath, line, kind }) => {
    if (view.contentRetention === 'none') return undefined;
    if (view.contentRetention === 'symbol' && (holderAt(view.snapshot, filePath, line)?.label ?? 'File') === 'File')
      return undefined;
    if (!files.has(filePath)) {
      const text =
        pending.includes(filePath) && !view.isIgnored?.(filePath)
          ? view.readUnindexed?.(filePath)
          : view.readSource(filePath);
      files.set(filePath, text?.replaceAll('\0', '').split('\n'));
    }
    const text = files.get(filePath)?.[line - 1];
    return text === undefined
      ? undefined
      : shown(text, name, kind === 'source' || kind === 'template' ? kindOfFile(view.snapshot, filePath) : kind);
  };
}
