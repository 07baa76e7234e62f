import { exportOf } from '../exports/export.js';
import { recordsOf } from '../exports/records.js';
import type { ToolHost } from '../tools/host.js';

/** What `gitnexus export` prints, in chunks. */
export async function jsonLinesOf(host: ToolHost): Promise<string[]> {
  const { snapshot } = await host.view({});
  return exportOf(recordsOf(snapshot), 'jsonl', []).files.flatMap(({ text }) => [...text]);
}
