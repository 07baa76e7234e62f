import { shortCommit, timeAgo } from '../terminal/style.js';

/** What an index stands for, such as `main at 1d248c2, indexed 5 minutes ago`. */
export function indexedLine(index: { branch?: string; lastCommit: string; indexedAt: string }): string {
  const ref = [index.branch, shortCommit(index.lastCommit)].filter(Boolean).join(' at ');
  return `${ref ? `${ref}, indexed` : 'Indexed'} ${timeAgo(index.indexedAt)}`;
}
