import { existsSync, statSync } from 'node:fs';
import { basename, join, relative } from 'node:path';
import { locateEntry, readPointer, realPath, storeFolder, type RegistryEntry } from '@gitnexus/snapshot/disk';
import { enclosingCheckout } from '../discover/revision.js';
import { removeStorage } from './clean.js';
import { StoreError } from './errors.js';
import { newId } from './files.js';
import { asWriter, chooseStorage, folderOf, placeOf } from './place.js';
import { writeLauncher, writeMetaFiles } from './public-files.js';
import { readRcFile, type RcSettings } from './rc-file.js';
import { editRegistry, salvageRegistry, withEntry } from './register.js';
import { checkName, chosenSettings } from './settings.js';
import { StageClock } from './stage-clock.js';
import type { AnalyzeOptions, AnalyzeResult } from './types.js';
import { updateIndex } from './update.js';

/** A path means exactly that folder. Without one, the working folder stands for the project around it. */
export function rootFor(path: string | undefined, { skipGit }: AnalyzeOptions): string {
  const folder = realPath(path ?? '.');
  const stats = existsSync(folder) ? statSync(folder) : undefined;
  if (!stats?.isDirectory())
    throw new StoreError('bad-path', `${folder} ${stats ? 'is not a folder' : 'does not exist'}.`);
  if (path !== undefined || skipGit) return folder;
  const located = locateEntry(folder, salvageRegistry().entries);
  const indexed = located && (located.worktreePath ?? located.entry.path);
  const top = enclosingCheckout(folder)?.top;
  return (top && !(indexed && indexed.length >= top.length) ? top : indexed) ?? folder;
}

function refuseTakenName(name: string, root: string, entries: RegistryEntry[]): void {
  const isRival = (entry: RegistryEntry): boolean => entry.path !== root && !entry.worktreeOf && existsSync(entry.path);
  const rival = entries.find((entry) => entry.name.toLowerCase() === name.toLowerCase() && isRival(entry));
  if (rival)
    throw new StoreError(
      'bad-option',
      `"${name}" already names ${rival.path}. Choose another name, or add --allow-duplicate-name.`,
    );
}

/** A name that starts with `@` would be read as a group's. */
function defaultName(root: string, remoteUrl: string | undefined): string {
  const remoteName = remoteUrl
    ?.replace(/(\.git)?[\\/]*$/, '')
    .split(/[\\/:]/)
    .pop();
  return (
    [remoteName, basename(root)].map((name) => name?.replace(/^[@.]+$|^@+|\p{Cc}/gu, '')).find(Boolean) ?? 'repository'
  );
}

/** The entry of a repository that was moved here, with its index. */
const movedEntry = (storagePath: string, entries: RegistryEntry[]): RegistryEntry | undefined =>
  entries.find(({ path, token }) => !existsSync(path) && readPointer(storeFolder(storagePath), token));

function mainCheckoutPath(root: string): string | undefined {
  const checkout = enclosingCheckout(root);
  return checkout?.kind === 'worktree' ? join(checkout.commonDir, '..', relative(checkout.top, root)) : undefined;
}

const unsupportedIn = (rc: RcSettings): string[] =>
  (['pdg', 'embeddings'] as const)
    .filter((key) => rc[key])
    .map((key) => `"${key}" in .gitnexusrc has no effect in this version.`);

/** `analyze`, with the choice to leave the database for later. */
export async function indexFolder(
  root: string,
  options: AnalyzeOptions,
  withDatabase: boolean,
): Promise<AnalyzeResult> {
  const clock = new StageClock(options.onProgress);
  const settings = chosenSettings(options);
  const rc = await readRcFile(root);
  const wantedName = checkName(options.name, 'The name') ?? rc.name;
  const branch = checkName(options.branch, 'The branch') ?? rc.branch;
  if (branch && (settings.skipGit ?? rc.skipGit))
    throw new StoreError('bad-option', 'A branch cannot be indexed without git.');
  const { storagePath, note } = chooseStorage(root, salvageRegistry().entries);

  const write = async (): Promise<AnalyzeResult> => {
    const { entries } = salvageRegistry();
    const known = entries.find(({ path }) => path === root);
    const moved = known ? undefined : movedEntry(storagePath, entries);
    const mainPath = mainCheckoutPath(root);
    const checkNameIsFree = (others: RegistryEntry[]): void => {
      const mayShare = options.allowDuplicateName || rc.allowDuplicateName || wantedName === known?.name;
      if (wantedName && !mayShare) refuseTakenName(wantedName, root, others);
    };
    checkNameIsFree(entries);

    const draft: RegistryEntry = { name: '', path: root, storagePath, token: known?.token ?? newId() + newId() };
    const { force, noParseCache } = options;
    const { generation, ...counts } = await updateIndex(placeOf(draft, branch), {
      settings,
      force,
      noParseCache,
      withDatabase,
      mainPath,
      clock,
    });
    const { survey } = generation.observation;
    const { meta } = generation.pointer;

    // Registering comes last, so that a first run that is interrupted leaves no entry.
    const name = wantedName ?? known?.name ?? moved?.name ?? defaultName(root, survey.remoteUrl);
    const entry = { ...draft, name, remoteUrl: survey.remoteUrl };
    const place = placeOf(entry, branch);
    const notes = [
      ...(note ? [note] : []),
      ...(await editRegistry(root, (latest) => {
        checkNameIsFree(latest);
        return withEntry(
          latest.filter(({ path }) => path !== moved?.path),
          entry,
        );
      })),
      ...(branch ? [] : writeMetaFiles(place, generation)),
      ...writeLauncher(place, options.cliPath, !known),
      ...(survey.gitProblem
        ? [`Git could not be asked about this checkout, so its commit is unknown: ${survey.gitProblem}`]
        : []),
      ...unsupportedIn(rc),
    ];
    if (known && known.storagePath !== storagePath)
      await removeStorage(known).catch(() => notes.push(`The old index in ${known.storagePath} could not be removed.`));
    if (options.agentsMd && !rc.indexOnly && !rc.skipAgentsMd) {
      const { writeAgentsBlock } = await import('./agents-md.js');
      notes.push(...writeAgentsBlock(root, name, options.noStats || rc.noStats ? undefined : meta.stats));
    }
    const { coverage } = generation;
    return {
      name,
      repoPath: root,
      storagePath,
      meta,
      coverage,
      skippedFolders: survey.skippedFolders,
      notes,
      ...counts,
      ...clock.stop(),
    };
  };

  const onWait = (): void => clock.enter('wait');
  const writeOwn = (): Promise<AnalyzeResult> => asWriter(storagePath, folderOf(storagePath, branch), write, onWait);
  // Two first runs must agree on a token, so a branch that comes first also holds the working tree's lock.
  const isFirst = !salvageRegistry().entries.some(({ path }) => path === root);
  return branch && isFirst ? asWriter(storagePath, folderOf(storagePath), writeOwn, onWait) : writeOwn();
}

/** Indexes a folder, or brings its index up to date, and registers it. */
export async function analyze(path?: string, options: AnalyzeOptions = {}): Promise<AnalyzeResult> {
  return indexFolder(rootFor(path, options), options, true);
}
