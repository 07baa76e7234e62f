import { dirname, sep } from 'node:path';
import type { EditorReport, Outcome } from './model.js';

/** The skills of one folder that fared alike become one line. */
function foldSkills(outcomes: Outcome[]): Outcome[] {
  const groups = new Map<string, Outcome[]>();
  for (const outcome of outcomes) {
    const key =
      outcome.kind === 'skill' && !outcome.detail ? `${outcome.status} ${dirname(outcome.path)}` : outcome.path;
    groups.set(key, [...(groups.get(key) ?? []), outcome]);
  }
  return [...groups.values()].flatMap(([first, ...rest]) => {
    if (!first) return [];
    return rest.length === 0 ? first : { ...first, path: dirname(first.path), detail: `${rest.length + 1} skills` };
  });
}

export function formatReports(reports: EditorReport[], home: string): string {
  const short = (path: string) => (path.startsWith(home + sep) ? `~${path.slice(home.length)}` : path);
  const describe = ({ status, path, detail, snippet }: Outcome): string[] => {
    if (status !== 'failed') return [`  ${status.padEnd(9)} ${short(path)}${detail ? ` (${detail})` : ''}`];
    const byHand = snippet ? ['Fix that and run this again, or add by hand:', ...snippet.trimEnd().split('\n')] : [];
    return [`  failed    ${short(path)} was left alone: ${detail}`, ...byHand.map((line) => ' '.repeat(12) + line)];
  };
  return reports
    .map(({ title, outcomes, notes }) =>
      [title, ...foldSkills(outcomes).flatMap(describe), ...notes.map((note) => `  note      ${note}`)].join('\n'),
    )
    .join('\n\n');
}

export const hasFailed = (reports: EditorReport[]): boolean =>
  reports.some(({ outcomes }) => outcomes.some(({ status }) => status === 'failed'));
