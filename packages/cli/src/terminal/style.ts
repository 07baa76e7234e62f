import picocolors from 'picocolors';

// By itself, picocolors also colours pipes on Windows and in CI.
const wanted = picocolors.isColorSupported && (process.stdout.isTTY || Boolean(process.env.FORCE_COLOR));
export const { bold, cyan, dim, green, red, yellow } = picocolors.createColors(wanted);

export const GOOD = green('✓');
export const NOTICE = yellow('!');
export const BAD = red('✗');

/** Groups digits by hand, since `toLocaleString` adds 15 ms to a command that is otherwise instant. */
export const number = (value: number): string => String(value).replace(/\B(?=(\d{3})+$)/g, ',');

export const count = (value: number, one: string, many = `${one}s`): string =>
  `${number(value)} ${value === 1 ? one : many}`;

export const duration = (ms: number): string => (ms < 1000 ? `${Math.round(ms)} ms` : `${(ms / 1000).toFixed(1)} s`);

/** `file:line`, which terminals and editors make a link of. */
export const place = (filePath: string, line?: number): string => cyan(line ? `${filePath}:${line}` : filePath);

export const shortCommit = (commit: string): string => commit.slice(0, 7);

export function timeAgo(time: string): string {
  const minutes = Math.floor((Date.now() - Date.parse(time)) / 60_000);
  if (minutes < 1) return 'just now';
  if (minutes < 60) return `${count(minutes, 'minute')} ago`;
  const hours = Math.floor(minutes / 60);
  return `${hours < 48 ? count(hours, 'hour') : count(Math.floor(hours / 24), 'day')} ago`;
}
