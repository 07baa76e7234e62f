/** The numbered lines of a symbol: all of them if they fit, and otherwise the ones that say the most. */
import type { NodeIndex } from '@gitnexus/snapshot';
import type { RepoView } from '../host.js';
import { contentOf } from '../shared/content.js';
import { isCallable, membersOf } from '../shared/relations.js';
import { bytesOf } from './budget.js';

export interface Excerpt {
  /** Each line is its number, a tab and its text. `…` stands for lines that are left out. */
  source: string;
  shown: number[];
  omittedLines: number;
}

interface ExcerptOptions {
  maxBytes: number;
  /** How much of the question each matching line holds. */
  matches?: Map<number, number>;
  /** Lines of the file that the answer has already. */
  taken: ReadonlySet<number>;
}

const MAX_LINE_LENGTH = 240;
const HEAD_LINES = 3;
/** How far a matching line lends its worth to those around it. */
const REACH = 5;
const GAP = '…';
const COMMENT = /^\s*(?:\/[/*]|\*|#(?![a-z]))/;

const clipped = (text: string): string =>
  text.length > MAX_LINE_LENGTH ? text.slice(0, MAX_LINE_LENGTH).replace(/\p{Cs}$/u, '') + GAP : text;

/** The head comes first, then the lines around matches, then the heads of members, then the rest from the top. */
function worthOfLines(view: RepoView, symbol: NodeIndex, first: number, matches = new Map<number, number>()) {
  const { snapshot } = view;
  const worth = new Map<number, number>();
  const raise = (line: number, value: number) => worth.set(line, Math.max(worth.get(line) ?? 0, value));
  const best = [...matches.values()].reduce((most, share) => Math.max(most, share), Number.MIN_VALUE);
  for (const [line, share] of matches) {
    for (let step = -REACH; step <= REACH; step++) {
      raise(line + step, (share / best) ** 2 * (1 - Math.abs(step) / (2 * REACH)));
    }
  }
  const isOutlined = !isCallable(snapshot.label(symbol));
  for (const member of isOutlined ? membersOf(snapshot, symbol) : []) {
    const { filePath, startLine, label } = snapshot.node(member);
    if (filePath === snapshot.node(symbol).filePath) raise(startLine, isCallable(label) ? 0.4 : 0.3);
  }
  if (snapshot.label(symbol) !== 'File') for (let step = 0; step < HEAD_LINES; step++) raise(first + step, 2);
  return worth;
}

/** Nothing, where the source is withheld or is no longer what was indexed. */
export function excerptOf(view: RepoView, symbol: NodeIndex, options: ExcerptOptions): Excerpt | undefined {
  const node = view.snapshot.node(symbol);
  const texts = contentOf(view, node).content?.trimEnd().split('\n');
  if (!texts) return undefined;
  const first = Math.max(1, node.startLine);
  const worth = worthOfLines(view, symbol, first, options.matches);
  const lines = texts.map((text, at) => ({
    line: first + at,
    text: `${first + at}\t${clipped(text)}`,
    worth: (worth.get(first + at) ?? 0) - (COMMENT.test(text) && !worth.has(first + at) ? 1 : 0),
  }));

  const kept = new Set<number>();
  let left = options.maxBytes;
  for (const { line, text } of lines.toSorted((a, b) => b.worth - a.worth)) {
    if (options.taken.has(line)) continue;
    const opensGap = !kept.has(line - 1) && !kept.has(line + 1);
    left -= bytesOf(text) + (opensGap ? bytesOf(GAP) : 0);
    if (left < 0 && kept.size > 0) break;
    kept.add(line);
  }
  const parts = lines.flatMap(({ line, text }) => (kept.has(line) ? [text] : kept.has(line - 1) ? [GAP] : []));
  return { source: parts.join('\n'), shown: [...kept], omittedLines: lines.length - kept.size };
}
