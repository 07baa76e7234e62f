/** A tree's code as the linker needs it: the index's facts, with those files extracted in which the tree differs. */
import { posix } from 'node:path';
import { readBlobs } from '../../discover/disk/branch-tree.js';
import { textOf } from '../../base/decode.js';
import { inspectContent, readContent, surveyed } from '../../discover/disk/content.js';
import { mayBeText } from '../../discover/file-kinds.js';
import { onlySearched, type Survey, type SurveyedFile } from '../../discover/disk/survey.js';
import { walk, type Listing, type TreeEntry } from '../../discover/walk.js';
import { isDocument } from '../../frameworks/contracts/formats.js';
import { isManifest } from '../../languages/registry.js';
import type { FactCache } from '../../store/extraction/fact-cache.js';
import { gather } from '../../store/extraction/gather.js';
import type { Observation } from '../../store/extraction/observe.js';
import { StageClock } from '../../store/common/stage-clock.js';
import type { Side } from '../sources.js';
import type { Checkout } from './checkout.js';
import type { Entry, Tree } from './trees.js';

export interface Workspace {
  root: string;
  /** Of the working tree. */
  observation: Observation;
  /** Gains what is extracted. */
  facts: FactCache;
}

function readText(root: string, path: string, hash?: string): string | undefined {
  const content = readContent(root, path);
  return !content.bytes || (hash && content.hash !== hash) ? undefined : textOf(content.bytes);
}

/** The files that an index of the tree would hold, by today's ignore files. */
function listTree(root: string, tree: Tree, { skippedFolders }: Survey): Promise<Listing> {
  const folders = new Map<string, TreeEntry[]>([['', []]]);
  const add = (path: string, kind: TreeEntry['kind']): void => {
    const name = posix.basename(path);
    const folder = path.slice(0, -name.length);
    if (!folders.has(folder)) add(folder.slice(0, -1), 'folder');
    if (kind === 'folder') folders.set(`${path}/`, []);
    folders.get(folder)!.push({ name, kind });
  };
  const foreign = skippedFolders.filter(({ reason }) => reason === 'nested-checkout');
  for (const [path, { kind }] of tree)
    if (kind === 'file' && !foreign.some((folder) => path.startsWith(`${folder.path}/`))) add(path, 'file');
  return walk({
    isCheckout: true,
    list: (folder) => folders.get(folder) ?? [],
    readIgnoreFile: (path) => readText(root, path),
  });
}

async function readEntries(root: string, entries: Entry[]): Promise<Map<string, Uint8Array>> {
  const blobs = new Map<string, Uint8Array>();
  for (const store of new Set(entries.map((entry) => entry.store))) {
    const ids = entries.flatMap((entry) => (entry.store === store ? entry.blob : []));
    for (const [id, bytes] of await readBlobs(store ?? root, ids)) blobs.set(id, bytes);
  }
  return blobs;
}

async function surveyTree(root: string, survey: Survey, tree: Tree, checkout: Checkout) {
  const isShared = (path: string): boolean => tree.has(path) && checkout.holds(path, tree.get(path)!.blob);
  // What git does not list, such as an ignored file that is indexed, is the same on both sides.
  const kept = survey.files.filter(({ path }) => isShared(path) || !(checkout.paths.has(path) || tree.has(path)));
  const differs = [...tree.keys()].some((path) => mayBeText(path) && !isShared(path));
  const listing = differs ? await listTree(root, tree, survey) : undefined;
  const own = listing?.paths.filter((path) => !isShared(path)) ?? [];
  const blobs = await readEntries(
    root,
    own.map((path) => tree.get(path)!),
  );
  const committed = own.map((path): SurveyedFile => {
    const { blob } = tree.get(path)!;
    const file = surveyed(path, inspectContent(path, blobs.get(blob), survey.settings.maxFileBytes));
    return { ...onlySearched(file, listing!.ignored.has(path) ? 'ignored' : undefined), blob };
  });
  const isWorkingTree = own.length === 0 && kept.length === survey.files.length;
  return { files: [...kept, ...committed], blobs, isWorkingTree };
}

const isIndexed = (file: SurveyedFile | undefined): boolean =>
  file !== undefined &&
  !file.leftOut &&
  Boolean(file.language ?? file.skip ?? (isManifest(file.path) || isDocument(file.path)));

export interface PlannedSide {
  /** Whether the graph depends on that file, and not only the matches. */
  has(path: string): boolean;
  load(): Promise<Side>;
}

/** Without a tree, the side is the working files. */
export async function planSide(workspace: Workspace, tree: Tree | undefined, checkout: Checkout): Promise<PlannedSide> {
  const { root, observation, facts } = workspace;
  const { survey } = observation;
  const { files, blobs, isWorkingTree } = tree
    ? await surveyTree(root, survey, tree, checkout)
    : { files: survey.files, blobs: undefined, isWorkingTree: true };
  const byPath = new Map(files.map((file) => [file.path, file]));
  return {
    has: (path) => isIndexed(byPath.get(path)),
    async load() {
      const { input, cache } = await gather(
        root,
        { ...observation, survey: { ...survey, files } },
        facts,
        new StageClock(),
        { blobs },
      );
      for (const [path, cached] of cache) facts.set(path, cached);
      const readSource = (path: string): string | undefined => {
        const [blob, hash] = [byPath.get(path)?.blob, cache.get(path)?.hash];
        if (!hash) return undefined;
        return blob ? textOf(blobs!.get(blob)!) : readText(root, path, hash);
      };
      return { input, readSource, isWorkingTree };
    },
  };
}
