// The files that we bring: hook scripts and skills.
import { existsSync, lstatSync, readFileSync, readdirSync, rmSync, statSync } from 'node:fs';
import { join, sep } from 'node:path';
import { hashOf, writeFile } from './files.js';
import type { LedgerRecord } from './ledger.js';
import type { Outcome, ScriptStep, SkillStep } from './model.js';

type Result = Pick<Outcome, 'status' | 'detail'>;

const CHANGED: Result = { status: 'kept', detail: 'it differs from what setup wrote' };
const DESKTOP_LITTER = /(^|\/)(\.DS_Store|Thumbs\.db)$/;

export function installScript({ path, content }: ScriptStep, dryRun: boolean): Result {
  const existed = existsSync(path);
  if (existed && readFileSync(path).equals(content)) return { status: 'unchanged' };
  if (!dryRun) writeFile(path, content, 0o755);
  return { status: existed ? 'updated' : 'created' };
}

export function uninstallScript(path: string, dryRun: boolean): Result {
  if (!existsSync(path)) return { status: 'unchanged' };
  if (!dryRun) rmSync(path);
  return { status: 'removed' };
}

/** Line ends do not count, since git may convert those of a committed skill. */
function hashOfFiles(files: SkillStep['files']): string {
  const texts = Object.entries(files).map(
    ([name, bytes]) => `${name}\0${Buffer.from(bytes).toString('latin1').replaceAll('\r\n', '\n')}\0`,
  );
  return hashOf(texts.sort().join(''));
}

function hashOfFolder(folder: string): string {
  const names = readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .map((name) => name.replaceAll(sep, '/'))
    .filter((name) => !DESKTOP_LITTER.test(name) && statSync(join(folder, name), { throwIfNoEntry: false })?.isFile());
  return hashOfFiles(Object.fromEntries(names.map((name) => [name, readFileSync(join(folder, name))])));
}

export function installSkill({ path, files }: SkillStep, record: LedgerRecord, dryRun: boolean): Result {
  const wanted = hashOfFiles(files);
  const current = existsSync(path) ? hashOfFolder(path) : undefined;
  if (current !== undefined && current !== wanted && current !== record.hash) return CHANGED;
  if (current !== wanted && !dryRun) {
    rmSync(path, { recursive: true, force: true });
    for (const [name, bytes] of Object.entries(files)) writeFile(join(path, name), bytes);
  }
  record.hash = wanted;
  return { status: current === wanted ? 'unchanged' : current ? 'updated' : 'created' };
}

export function uninstallSkill(path: string, ours: SkillStep['files'] | string | undefined, dryRun: boolean): Result {
  if (!existsSync(path)) return { status: 'unchanged' };
  const expected = typeof ours === 'object' ? hashOfFiles(ours) : ours;
  if (lstatSync(path).isSymbolicLink() || hashOfFolder(path) !== expected) return CHANGED;
  if (!dryRun) rmSync(path, { recursive: true });
  return { status: 'removed' };
}
