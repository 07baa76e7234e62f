import type { AnalyzeResult, AnalyzeStage } from '@gitnexus/core/store';
import { columns, indent, paragraphs, type Lines } from '../terminal/layout.js';
import { STAGES } from '../terminal/progress.js';
import { GOOD, NOTICE, bold, count, dim, duration, number } from '../terminal/style.js';
import { languageTable, skippedFiles, skippedTree, statsLine, unsupportedLine } from './coverage.js';

const WHY_NOT_ENTERED: Record<AnalyzeResult['skippedFolders'][number]['reason'], string> = {
  dependencies: 'dependencies',
  virtualenv: 'Python environment',
  'build-output': 'build output',
  'nested-checkout': 'another checkout (analyze it by itself)',
};

export function analysisHeadline({ name, upToDate, elapsedMs, parsedFiles, cachedFiles }: AnalyzeResult): string {
  if (upToDate) return `${GOOD} ${bold(name)} is up to date ${dim(`(${duration(elapsedMs)})`)}`;
  const reuse = cachedFiles > 0 ? dim(` (${count(parsedFiles, 'file')} parsed, ${number(cachedFiles)} unchanged)`) : '';
  return `${GOOD} Indexed ${bold(name)} in ${duration(elapsedMs)}${reuse}`;
}

export function stageTimes({ timings }: AnalyzeResult): string[] {
  const rows = Object.entries(timings).map(([stage, ms]) => [
    STAGES[stage as AnalyzeStage].label,
    `${number(Math.round(ms))} ms`,
  ]);
  return columns(rows, ['Stage', 'Time']);
}

export function showAnalysis(result: AnalyzeResult, verbose?: boolean): Lines {
  const { coverage, meta, notes, skippedFolders, upToDate } = result;
  const withErrors = Object.values(coverage.languages).reduce((sum, each) => sum + each.filesWithSyntaxErrors, 0);
  const gaps = [
    meta.stats.files === 0 && `${NOTICE} No source file in a supported language was found in ${result.repoPath}.`,
    withErrors > 0 && `${NOTICE} ${count(withErrors, 'file')} with syntax errors: what parsed is indexed.`,
    unsupportedLine(coverage),
    skippedFiles(coverage, verbose),
    skippedTree('folder', skippedFolders, WHY_NOT_ENTERED, verbose),
  ];
  return paragraphs(
    [analysisHeadline(result), indent(statsLine(meta.stats))],
    verbose && languageTable(coverage),
    (verbose || !upToDate) && gaps,
    notes.map((note) => `${NOTICE} ${note}`),
    verbose && stageTimes(result),
  );
}
