import * as z from 'zod';
import { SCOPES, type Diff } from '../../changes/sources.js';
import { unsupportedLanguageOf } from '../../discover/file-kinds.js';
import { integer, offset, text } from '../shared/arguments.js';
import { counted } from '../shared/completeness.js';
import { listsPagination, pageOf, type Page } from '../shared/paging.js';
import { defineRepoTool, type Failure } from '../tool.js';
import type { ChangeReport, Findings } from './result.js';
import { riskOf } from './risk.js';

const LISTS = [
  'changed_symbols',
  'broken_callers',
  'possibly_broken',
  'affected_processes',
  'affected_routes',
  'tests',
  'test_files',
  'files',
] as const;

const filesOnly = ({ files }: Diff): Findings => ({
  changed_symbols: [],
  broken_callers: [],
  possibly_broken: [],
  affected_processes: [],
  affected_routes: [],
  tests: [],
  files,
});

function warningsOf({ files, warnings }: Diff, findings: Findings): string[] {
  const languages = files.flatMap(({ path }) => unsupportedLanguageOf(path) ?? []);
  const unsupported = `${counted(languages.length, 'changed file')} in a language that is not indexed: ${[...new Set(languages)].join(', ')}.`;
  return [...warnings, ...(languages.length > 0 ? [unsupported] : []), ...(findings.warnings ?? [])];
}

function report(diff: Diff, findings: Findings, scope: string, page: Page): ChangeReport {
  const lists = { ...findings, test_files: [...new Set(findings.tests.map(({ filePath }) => filePath))] };
  const warnings = warningsOf(diff, findings);
  const { pagination } = listsPagination(
    LISTS.map((list) => lists[list].length),
    page,
  );
  const message = diff.files.length === 0 ? `No changes in the scope "${scope}".` : 'No symbol has changed.';
  return {
    summary: {
      changed_count: lists.changed_symbols.length,
      affected_count: lists.affected_processes.length,
      changed_files: lists.files.length,
      broken_count: lists.broken_callers.length,
      possibly_broken_count: lists.possibly_broken.length,
      route_count: lists.affected_routes.length,
      test_count: lists.tests.length,
      test_file_count: lists.test_files.length,
      ...riskOf(findings),
      base_commit: diff.baseCommit,
      ...(lists.changed_symbols.length === 0 && { message }),
    },
    ...(Object.fromEntries(LISTS.map((list) => [list, pageOf<unknown>(lists[list], page)])) as Pick<
      ChangeReport,
      (typeof LISTS)[number]
    >),
    ...(warnings.length > 0 && { warnings: pageOf(warnings, { ...page, offset: 0 }) }),
    ...(findings.partial && { partial: true }),
    ...(pagination && { truncated: true, pagination }),
  };
}

export const detectChanges = defineRepoTool({
  name: 'detect_changes',
  description:
    'Run after editing and before a commit. Compares a git diff by symbol: what changed, callers left broken, flows and routes affected, risk, and the tests to run. Untracked files count. compare needs base_ref.',
  input: z.strictObject({
    scope: z.enum(SCOPES).optional().describe('Default: unstaged'),
    base_ref: text,
    head_ref: text,
    worktree: text,
    limit: integer(1, 10_000).default(25),
    offset,
    staging: z.strictObject({ add: z.array(z.string()), update: z.array(z.string()) }).optional(),
  }),
  unadvertised: ['staging'],
  async run(args, view): Promise<ChangeReport | Failure> {
    const [baseRef, headRef] = [args.base_ref || undefined, args.head_ref || undefined];
    const scope = args.scope ?? (baseRef || headRef ? 'compare' : 'unstaged');
    if (scope === 'compare' && !baseRef)
      return { error: 'The scope "compare" needs base_ref: a branch, tag or commit.' };
    if (!view.sources) return { error: 'Changes are read from a git checkout, and this index has none.' };
    const diff = await (await view.sources()).diff({ scope, baseRef, headRef, staging: args.staging });
    if ('error' in diff) return diff;
    if (scope !== 'compare' && (baseRef || headRef))
      diff.warnings.push('Only the scope "compare" uses base_ref and head_ref.');
    // The linker is loaded only when there is code to compare.
    const findings = diff.sides
      ? await (await import('./findings.js')).findingsOf(diff, diff.sides, view)
      : filesOnly(diff);
    return report(diff, findings, scope, args);
  },
});
