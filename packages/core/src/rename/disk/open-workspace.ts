import { lstatSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { assetUrl } from '../../assets.js';
import { inspectContent, readRegularFile, textOf } from '../../discover/content.js';
import { askGit } from '../../discover/git.js';
import type { Survey } from '../../discover/survey.js';
import { readFactCache } from '../../store/fact-cache.js';
import { gather } from '../../store/gather.js';
import { readGeneration } from '../../store/generation.js';
import { observe } from '../../store/observe.js';
import { placeOf } from '../../store/place.js';
import { ownEntry } from '../../store/refresh.js';
import { StageClock } from '../../store/stage-clock.js';
import type { Repository } from '../../store/types.js';
import { SourceParser } from '../../syntax/parser.js';
import { Refusal } from '../refusal.js';
import type { TextFile, Workspace } from '../workspace.js';
import { isReachedDirectly } from './journal.js';
import { applyChanges } from './transaction.js';

const MAX_SEARCHED_BYTES = 32 << 20;

const parser = new SourceParser((grammar) => readFile(assetUrl(`grammars/${grammar}.wasm`)));

function readIfHolding(file: string, word: string): Buffer | undefined {
  try {
    const bytes = readRegularFile(file, MAX_SEARCHED_BYTES);
    return bytes?.includes(word) && isReachedDirectly(file) ? bytes : undefined;
  } catch {
    // Git also lists links, submodules and files that were deleted.
    return undefined;
  }
}

/** Source files and, in a git checkout, every other text file that git does not ignore. */
async function search(root: string, { files, settings }: Survey, word: string): Promise<Map<string, TextFile>> {
  const listed = settings.useGit
    ? await askGit(root, ['ls-files', '-z', '--cached', '--others', '--exclude-standard'])
    : '';
  const found = new Map<string, TextFile>();
  for (const path of [...new Set([...files.map((file) => file.path), ...(listed?.split('\0') ?? [])])].sort()) {
    const bytes = readIfHolding(join(root, path), word);
    const hash = bytes && inspectContent(path, bytes).hash;
    if (hash) found.set(path, { text: textOf(bytes), hash });
  }
  return found;
}

/** The working tree as it is now, with facts from the index's cache for the files that have not changed. */
export async function openWorkspace(repository: Repository): Promise<Workspace> {
  const root = repository.path;
  const place = placeOf(ownEntry(repository));
  const generation = readGeneration(place);
  if (!generation) throw new Refusal('stale', `${root} has no index of its own yet. Run \`gitnexus analyze\` there.`);
  const { settings, facts } = generation.pointer;
  const observation = await observe(place, settings, generation.observation);
  const { input, survey } = await gather(root, observation, readFactCache(place.folder, facts), new StageClock());
  const identityOf = (path: string) => lstatSync(join(root, path), { throwIfNoEntry: false, bigint: true })?.ino;
  return {
    branch: survey.head.branch,
    files: input.files,
    manifests: input.manifests,
    parser,
    search: (word) => search(root, survey, word),
    // Where the file system ignores case, the new path may be the file's own.
    isTaken: (path, mover) => ![undefined, identityOf(mover)].includes(identityOf(path)),
    apply: (oldName, changes) => applyChanges(root, oldName, changes),
  };
}
