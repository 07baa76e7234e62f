import { textOf } from '../../base/decode.js';
import { git } from '../../discover/disk/git.js';
import { withoutCredentials } from '../../query/secrets.js';
import { committedLines } from '../committed-lines.js';
import type { Change, ChangesOptions, History, HistoryReader } from '../history.js';
import { readHistory, type HistoryRequest } from './cache.js';

const MAX_CHANGES = 3;
const MAX_SUBJECT_LENGTH = 100;
/** A repository's settings could make `log` start a program for any of these. */
const RUNS_NOTHING = ['--no-show-signature', '--no-ext-diff', '--no-textconv', '--no-notes'] as const;

/** The last whole history of each checkout, for a process that is asked again. */
const remembered = new Map<string, { tip: string; history: History }>();
const MAX_REMEMBERED = 8;

async function commitsOf(request: HistoryRequest): Promise<History> {
  const { root, tip } = request;
  const last = remembered.get(root);
  if (last?.tip === tip) return last.history;
  const { history, isWhole } = await readHistory(request);
  if (remembered.size >= MAX_REMEMBERED) remembered.clear();
  if (isWhole) remembered.set(root, { tip, history });
  return history;
}

async function lastChanges(request: HistoryRequest, path: string, { lines, depth }: ChangesOptions): Promise<Change[]> {
  const { root, tip, deadline } = request;
  const history = (await commitsOf(request)).slice(0, depth);
  if (history.length === 0) return [];
  const range = lines && committedLines(lines, textOf(await git(root, ['cat-file', 'blob', `${tip}:./${path}`])));
  if (lines && !range) return [];
  const since = history.reduce((oldest, { time }) => Math.min(oldest, time), Infinity);
  const bounds = ['--min-parents=1', '--max-parents=1', `--max-count=${MAX_CHANGES}`, `--max-age=${since}`];
  const format = ['--no-patch', '--no-color', '--encoding=UTF-8', '--format=%h %as %s'];
  const subject = range ? [`-L${range.join(',')}:${path}`, tip, '--'] : [tip, '--', `:(literal)${path}`];
  const log = await git(root, ['log', ...RUNS_NOTHING, ...bounds, ...format, ...subject], { deadline });
  return Array.from(String(log).matchAll(/^(\w+) (\S+) (.*)$/gm), ([, commit, date, subject]) => ({
    commit: commit!,
    date: date!,
    subject: [...withoutCredentials(subject!)].slice(0, MAX_SUBJECT_LENGTH).join(''),
  }));
}

export const historyReader = (request: HistoryRequest): HistoryReader => ({
  commits: () => commitsOf(request),
  // A new file has no history, and a partial clone lacks its older versions.
  lastChanges: (path, options) => lastChanges(request, path, options).catch(() => []),
});
