import { lstatSync } from 'node:fs';
import { join } from 'node:path';
import { loadGrammar } from '../../assets.js';
import { MAX_SEARCHED_BYTES } from '../../discover/content-rules.js';
import { textOf } from '../../base/decode.js';
import { hashOf, readRegularFile } from '../../discover/disk/bytes.js';
import type { Survey } from '../../discover/disk/survey.js';
import { readFactFiles } from '../../store/extraction/fact-cache.js';
import { gather } from '../../store/extraction/gather.js';
import { readGeneration } from '../../store/generations/generation.js';
import { observe } from '../../store/extraction/observe.js';
import { placeOf } from '../../store/common/place.js';
import { ownEntry } from '../../store/refresh/refresh.js';
import { StageClock } from '../../store/common/stage-clock.js';
import type { Repository } from '../../store/common/types.js';
import { SourceParser } from '../../syntax/parser.js';
import { Refusal } from '../refusal.js';
import type { TextFile, Workspace } from '../workspace.js';
import { isReachedDirectly } from '../../store/refresh/rename-journal.js';
import { applyChanges } from './transaction.js';

const parser = new SourceParser(loadGrammar);

/** A file that has become a link or unreadable since the survey is left out. */
function search(root: string, { files }: Survey, word: string): Map<string, TextFile> {
  const found = new Map<string, TextFile>();
  for (const { path } of files.filter(({ language }) => language)) {
    const bytes = readIfPresent(join(root, path));
    const text = bytes && textOf(bytes);
    if (text?.includes(word) && isReachedDirectly(join(root, path))) found.set(path, { text, hash: hashOf(bytes!) });
  }
  return found;
}

function readIfPresent(file: string): Buffer | undefined {
  try {
    return readRegularFile(file, MAX_SEARCHED_BYTES);
  } catch {
    return undefined;
  }
}

/** The working tree as it is now, with facts from the index's cache for the files that have not changed. */
export async function openWorkspace(repository: Repository): Promise<Workspace> {
  const root = repository.path;
  const place = placeOf(ownEntry(repository));
  const generation = readGeneration(place);
  if (!generation) throw new Refusal('stale', `${root} has no index of its own yet. Run \`gitnexus analyze\` there.`);
  const { pointer } = generation;
  const observation = await observe(place, pointer.settings, generation.observation);
  const { input, survey } = await gather(root, observation, readFactFiles(place.folder, pointer), new StageClock());
  const identityOf = (path: string) => lstatSync(join(root, path), { throwIfNoEntry: false, bigint: true })?.ino;
  return {
    branch: survey.head.branch,
    files: input.files,
    texts: input.texts,
    manifests: input.manifests,
    parser,
    search: async (word) => search(root, survey, word),
    // Where the file system ignores case, the new path may be the file's own.
    isTaken: (path, mover) => ![undefined, identityOf(mover)].includes(identityOf(path)),
    apply: (oldName, changes) => applyChanges(root, oldName, changes),
  };
}
