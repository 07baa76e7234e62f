// `setup.json` in the GitNexus home folder: what was installed for whom, and how to take it back.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { readText, writeFile } from './files.js';
import type { Displaced } from './json-entries.js';
import type { ConfigStep, Step } from './model.js';

const VERSION = 1;

/** Replacing `length` characters at `offset` by `text` takes one edit back. */
export type Undo = [offset: number, length: number, text: string];

export interface ConfigRecord extends Displaced {
  step: ConfigStep;
  existed: boolean;
  /** Oldest first. They apply only to the text that has the record's hash. */
  undo?: Undo[];
}

export interface LedgerRecord {
  kind: Step['kind'];
  /** The editors that use this path; it stays until the last is uninstalled. */
  owners: string[];
  /** Of what was written. */
  hash?: string;
  config?: ConfigRecord;
}

export interface Ledger {
  records: Record<string, LedgerRecord>;
  createdFolders: string[];
}

const ledgerFile = (gitnexusHome: string): string => join(gitnexusHome, 'setup.json');

export function readLedger(gitnexusHome: string): Ledger {
  const file = ledgerFile(gitnexusHome);
  try {
    const text = readText(file);
    if (text === undefined) return { records: {}, createdFolders: [] };
    const { version, records, createdFolders } = JSON.parse(text) as Partial<Ledger> & { version?: number };
    if (version !== VERSION || !records || !createdFolders) throw new Error(`it is not of version ${VERSION}`);
    return { records, createdFolders };
  } catch (cause) {
    const message = `Cannot read ${file}: ${(cause as Error).message}. Move it away to go on without its record of earlier edits.`;
    throw new Error(message, { cause });
  }
}

export function writeLedger(gitnexusHome: string, ledger: Ledger): void {
  const file = ledgerFile(gitnexusHome);
  if (Object.keys(ledger.records).length === 0) return rmSync(file, { force: true });
  const text = `${JSON.stringify({ version: VERSION, ...ledger }, null, 1)}\n`;
  // A replaced entry may hold a key.
  if (text !== readText(file)) writeFile(file, text, 0o600);
}
