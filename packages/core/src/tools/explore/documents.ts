/** The part of an answer that lies in files without symbols. */
import { isConfiguration } from '../../query/content.js';
import { excerpt } from '../../query/match-lines.js';
import { withoutSettings } from '../../query/secrets.js';
import type { RepoView } from '../host.js';
import { placeOfDocument, type DocumentMatch, type DocumentPlace } from '../query/documents.js';
import { hottest } from '../query/spread.js';
import { bytesOf } from '../bounds/size.js';
import type { Choices } from './choose.js';

export interface ExploredDocument extends DocumentPlace {
  /** Numbered lines, as of a symbol. Only where documents lead, and never for configuration, whose values may be secret. */
  content?: string;
}

/** Shares of the budget, and numbers of documents. */
const LEADING = { share: 0.5, count: 5, quoted: 3 };
const BEHIND = { share: 0.06, count: 3, quoted: 0 };
const LINES_BEFORE_BEST = 3;
const MAX_LINE_LENGTH = 400;

/** The whole section if it fits, and otherwise the lines from just before the best one. */
function contentOf({ lines, startLine, body }: DocumentMatch, maxBytes: number): string | undefined {
  const numbered = lines.map((line, at) => {
    const text = withoutSettings(line);
    return `${startLine + at}\t${text.length > MAX_LINE_LENGTH ? excerpt(text, 0, MAX_LINE_LENGTH) : text}`;
  });
  if (bytesOf(numbered.join('\n')) <= maxBytes) return numbered.join('\n');
  const [best = 2] = hottest(body.lines, 2).flatMap(([line]) => (line > 1 ? line : []));
  const costOf = (from: number, to: number) => bytesOf(['…', ...numbered.slice(from, to), '…'].join('\n'));
  let [first, end] = [best - 2, best - 1];
  if (costOf(first, end) > maxBytes) return undefined;
  while (first > Math.max(0, best - 2 - LINES_BEFORE_BEST) && costOf(first - 1, end) <= maxBytes / 2) first--;
  while (end < numbered.length && costOf(first, end + 1) <= maxBytes) end++;
  return [...(first > 0 ? ['…'] : []), ...numbered.slice(first, end), ...(end < lines.length ? ['…'] : [])].join('\n');
}

export function showDocuments(view: RepoView, choices: Choices, maxBytes: number): ExploredDocument[] {
  const { share, count, quoted } = choices.leadsWithDocuments ? LEADING : BEHIND;
  let left = maxBytes * share;
  const listed = choices.documents
    .slice(0, count)
    .filter((match) => (left -= bytesOf(placeOfDocument(match)) + 1) >= 0);
  left = maxBytes * share - bytesOf(listed.map(placeOfDocument));
  return listed.map((match, at) => {
    const mayQuote = at < quoted && view.contentRetention === 'full' && !isConfiguration(view.snapshot, match.filePath);
    const room = (at < listed.length - 1 ? left * 0.6 : left) - bytesOf({ content: '' });
    const content = mayQuote ? contentOf(match, room) : undefined;
    if (content) left -= bytesOf({ content });
    return { ...placeOfDocument(match), content };
  });
}
