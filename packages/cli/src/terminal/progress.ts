import type { AnalyzeProgress, AnalyzeStage } from '@gitnexus/core/store';
import { number } from './style.js';

/** Each stage's name, and the part of the bar that it fills. */
export const STAGES: Record<AnalyzeStage, { label: string; from: number; to: number }> = {
  wait: { label: 'Waiting for another run', from: 0, to: 0 },
  discover: { label: 'Finding files', from: 0, to: 0.03 },
  extract: { label: 'Parsing', from: 0.03, to: 0.6 },
  link: { label: 'Linking', from: 0.6, to: 0.8 },
  snapshot: { label: 'Writing the snapshot', from: 0.8, to: 0.85 },
  database: { label: 'Loading the database', from: 0.85, to: 0.98 },
  publish: { label: 'Publishing', from: 0.98, to: 1 },
};

const BAR_WIDTH = 24;
const REDRAW_EVERY_MS = 80;

export function progressLine({ stage, done = 0, total }: AnalyzeProgress): string {
  const { label, from, to } = STAGES[stage];
  const filled = Math.round(BAR_WIDTH * (from + (total ? ((to - from) * done) / total : 0)));
  const files = total ? ` ${number(done)}/${number(total)} files` : '';
  return `${'█'.repeat(filled)}${'░'.repeat(BAR_WIDTH - filled)} ${label}${files}`;
}

/** One line on stderr, redrawn in place. It draws nothing unless that is a terminal. */
export class ProgressBar {
  private stage?: AnalyzeStage;
  private drawnAt = 0;

  readonly update = (progress: AnalyzeProgress): void => {
    if (!process.stderr.isTTY || process.env.TERM === 'dumb') return;
    if (progress.stage === this.stage && performance.now() - this.drawnAt < REDRAW_EVERY_MS) return;
    this.stage = progress.stage;
    this.drawnAt = performance.now();
    // A line that wraps could not be erased.
    this.draw(progressLine(progress).slice(0, (process.stderr.columns || 80) - 1));
  };

  clear(): void {
    if (this.stage) this.draw('');
    this.stage = undefined;
  }

  private draw(line: string): void {
    process.stderr.write(`\r${line}\x1b[K`);
  }
}
