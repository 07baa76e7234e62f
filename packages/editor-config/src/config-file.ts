// Our entries in a file that belongs to the user.
import { rmSync } from 'node:fs';
import { hashOf, readText, realTarget, writeFile } from './files.js';
import { addEntry, readEntry, removeEntry } from './json-entries.js';
import type { ConfigRecord, LedgerRecord, Undo } from './ledger.js';
import type { ConfigStep, Json, JsonEntry, Outcome } from './model.js';
import { addTable, readTable, removeTable, renderTable } from './toml-table.js';

type Result = Pick<Outcome, 'status' | 'detail'>;

function undoOf(before: string, after: string): Undo {
  const shared = Math.min(before.length, after.length);
  let head = 0;
  while (head < shared && before[head] === after[head]) head++;
  let tail = 0;
  while (tail < shared - head && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  return [head, after.length - head - tail, before.slice(head, before.length - tail)];
}

/** A later, smaller installation must not forget the entries of an earlier one. */
function merged(earlier: ConfigStep | undefined, step: ConfigStep): ConfigStep {
  if (earlier?.kind !== 'json' || step.kind !== 'json') return step;
  const byPath = new Map([...earlier.entries, ...step.entries].map((entry) => [entry.path.join('/'), entry]));
  return { ...step, entries: [...byPath.values()] };
}

export function installConfig(step: ConfigStep, record: LedgerRecord, dryRun: boolean): Result {
  const original = readText(step.path);
  const earlier = original === undefined ? undefined : record.config;
  const config: ConfigRecord = {
    step: merged(earlier?.step, step),
    existed: earlier?.existed ?? original !== undefined,
    created: [...(earlier?.created ?? [])],
    replaced: { ...earlier?.replaced },
  };
  const edits =
    step.kind === 'json'
      ? step.entries.map((entry) => (text: string) => addEntry(text, entry, config))
      : [(text: string) => addTable(text, step, config)];

  let text = original ?? '';
  const undo: Undo[] = [];
  for (const edit of edits) {
    const next = edit(text);
    if (next !== text) undo.push(undoOf(text, next));
    text = next;
  }
  if (text === original) return { status: 'unchanged' };

  if (!dryRun) writeFile(step.path, text);
  // Going back to the old bytes is right only if they held nothing of ours.
  if (!earlier) config.undo = withoutEntries(original ?? '', step) === (original ?? '') ? undo : undefined;
  else if (earlier.undo && record.hash === hashOf(original ?? '')) config.undo = [...earlier.undo, ...undo];
  Object.assign(record, { config, hash: hashOf(text) });
  const hasReplaced = Object.keys(config.replaced).length > Object.keys(earlier?.replaced ?? {}).length;
  return {
    status: original === undefined ? 'created' : 'updated',
    detail: hasReplaced ? 'replaces an earlier "gitnexus" server, which uninstall puts back' : undefined,
  };
}

function withoutEntries(text: string, step: ConfigStep, config?: ConfigRecord): string {
  if (step.kind === 'toml') return removeTable(text, step, config);
  return step.entries.reduceRight((current, entry) => removeEntry(current, entry, config), text);
}

export function uninstallConfig(step: ConfigStep, record: LedgerRecord | undefined, dryRun: boolean): Result {
  const current = readText(step.path);
  if (current === undefined) return { status: 'unchanged' };
  const config = record?.config;
  const text =
    config?.undo && record?.hash === hashOf(current)
      ? config.undo.reduceRight(
          (next, [offset, length, old]) => next.slice(0, offset) + old + next.slice(offset + length),
          current,
        )
      : withoutEntries(current, config?.step ?? step, config);

  if (config && !config.existed && /^\s*(\{\s*\}\s*)?$/.test(text)) {
    if (!dryRun) rmSync(realTarget(step.path));
    return { status: 'removed' };
  }
  if (text === current) return { status: 'unchanged' };
  if (!dryRun) writeFile(step.path, text);
  return { status: 'restored' };
}

export function snippetOf(step: ConfigStep): string {
  if (step.kind === 'toml') return renderTable(step, step.values);
  return step.entries.reduce((text, entry) => addEntry(text, entry, { created: [], replaced: {} }), '');
}

export interface Registration {
  kind: JsonEntry['kind'];
  /** The event's name, for a hook. */
  key: string;
  /** The server or the hook's handler, as the file has it now. */
  value: Json | undefined;
  /** The same, as setup would write it. */
  planned: Json | undefined;
}

export function readRegistrations(step: ConfigStep): Registration[] {
  const text = readText(step.path) ?? '';
  if (step.kind === 'toml')
    return [{ kind: 'server', key: step.table[1], value: readTable(text, step), planned: step.values }];
  return step.entries.map((entry) => ({
    kind: entry.kind,
    key: entry.path.at(-1) ?? '',
    value: readEntry(text, entry),
    planned: readEntry(snippetOf(step), entry),
  }));
}
