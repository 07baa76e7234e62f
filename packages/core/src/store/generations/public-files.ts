// The files in `.gitnexus/` that users' scripts know. We never read an index from them.
import { lstatSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { readRegularFile } from '../../discover/disk/bytes.js';
import { errorCode } from '../../base/errors.js';
import { replaceFile } from '../common/files.js';
import { draftIn, type Generation } from './generation.js';
import type { Place } from '../common/place.js';
import { PRODUCER } from '../registry/register.js';

const META_FILES = ['gitnexus.json', 'meta.json'];
const LAUNCHER = 'run.cjs';
const MAX_BYTES = 256 * 1024 * 1024;

function isJson(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

/** A file's text, empty if there is none. Nothing if it is not ours to replace. */
function readOurs(file: string): string | undefined {
  try {
    const text = readRegularFile(file, MAX_BYTES)?.toString();
    const isTorn =
      text === '' || (text !== undefined && file.endsWith('.json') && !text.includes(PRODUCER) && !isJson(text));
    return isTorn || text?.includes(PRODUCER) ? text : undefined;
  } catch (error) {
    return errorCode(error) === 'ENOENT' ? '' : undefined;
  }
}

/** Gives notes for the user. */
export function writeMetaFiles(place: Place, { pointer, observation }: Generation): string[] {
  const { path: repoPath, storagePath } = place.entry;
  const files = META_FILES.map((name) => join(storagePath, name));
  const present = files.map(readOurs);
  if (present.includes(undefined) || lstatSync(join(storagePath, 'lbug'), { throwIfNoEntry: false })) {
    return [`${storagePath} also holds another program's index, which was left as it is.`];
  }
  const { lastCommit, indexedAt, branch, stats, contentRetention } = pointer.meta;
  const capabilities = { graph: true, fts: true, vectorSearch: false };
  const fileHashes = Object.fromEntries(
    observation.survey.files.flatMap(({ path, hash, language }) => (language ? [[path, hash]] : [])),
  );
  const meta = {
    producer: PRODUCER,
    repoPath,
    storagePath,
    lastCommit,
    indexedAt,
    branch,
    stats,
    contentRetention,
    capabilities,
    fileHashes,
    ...(pointer.dataflow && { pdg: true }),
  };
  const text = `${JSON.stringify(meta, null, 2)}\n`;
  files.forEach((file, at) => present[at] === text || replaceFile(file, text, { draft: draftIn(place) }));
  return [];
}

const launcherFor = (
  cliPath: string | undefined,
): string => `// Written by ${PRODUCER}. \`node run.cjs <command>\` runs the CLI that built this index.
const cli = ${JSON.stringify(cliPath ?? '')};
if (!require('node:fs').existsSync(cli)) {
  console.error('No GitNexus CLI is recorded here, or it has moved. Run \`gitnexus analyze\` once.');
  process.exit(1);
}
const run = require('node:child_process').spawnSync(process.execPath, [cli, ...process.argv.slice(2)], { stdio: 'inherit' });
process.exit(run.status ?? 1);
`;

/** Gives notes for the user. A run through the library keeps the CLI that an earlier run recorded. */
export function writeLauncher(place: Place, cliPath: string | undefined, isNewIndex: boolean): string[] {
  const file = join(place.entry.storagePath, LAUNCHER);
  const present = readOurs(file);
  if (present === undefined) return [`${file} is not ours, and was left as it is. Run \`gitnexus\` itself instead.`];
  const text = launcherFor(cliPath);
  if (present !== text && (cliPath || isNewIndex || !present)) replaceFile(file, text, { draft: draftIn(place) });
  return [];
}

export function removePublicFiles(storagePath: string): void {
  for (const name of [...META_FILES, LAUNCHER]) {
    if (readOurs(join(storagePath, name)) !== undefined) rmSync(join(storagePath, name), { force: true });
  }
}
