import { existsSync } from 'node:fs';
import { join, sep } from 'node:path';
import { DamagedIndexError, readSnapshot, withLayer, type Snapshot, type StoredSnapshot } from '@gitnexus/snapshot';
import { POINTER_FILE, type IndexMeta, type StoredFile } from '@gitnexus/snapshot/disk';
import type { DataflowLayer } from '../../dataflow/layer.js';
import { textOf } from '../../base/decode.js';
import { hashOf, readRegularFile } from '../../discover/disk/bytes.js';
import { gitSync } from '../../discover/disk/git.js';
import { readHead } from '../../discover/disk/revision.js';
import { changedPaths, type Survey, type SurveyedFile } from '../../discover/disk/survey.js';
import { messageOf, StoreError } from '../../base/errors.js';
import { isIntact, readStored } from '../common/files.js';
import { readGeneration, type Generation } from '../generations/generation.js';
import { observe, surveyPlace, type Observation } from '../extraction/observe.js';
import { placeOf, type Place } from '../common/place.js';
import { ownEntry, recordObservation, requirePresence, type Target } from './refresh.js';
import { Refresher } from './refresher.js';
import { entryOf, pinnedBranches, repositoryOf } from '../registry/repositories.js';
import { isAutoRefreshOn, refreshDeadlineMs } from '../common/settings.js';
import { measureAgainstHead, withPending } from '../registry/staleness.js';
import type { Staleness } from '../../base/staleness.js';
import type { IndexView, OnProgress, OpenedIndex, Repository, ViewOptions } from '../common/types.js';
import { carriedMeta, lookOf } from '../generations/update.js';

const PINNED_ADVICE = 'That is expected: it is pinned to another branch, and follows that branch.';

/** A generation in memory. Its files may be swept away without harm. */
interface Loaded {
  place: Place;
  generation: Generation;
  base: StoredSnapshot;
  snapshot: Snapshot;
  dataflow?: DataflowLayer;
}

/** Why an answer is not fresh, and the files as they were last seen. */
interface Lag {
  cause: string;
  survey?: Survey;
}

function readSource(root: string, file: SurveyedFile | undefined): string | undefined {
  // What the user told us to ignore is searched, and never shown.
  if (!file?.hash || file.leftOut === 'ignored') return undefined;
  try {
    const bytes = file.blob
      ? gitSync(root, ['cat-file', 'blob', file.blob])
      : readRegularFile(root + sep + file.path, file.size);
    return bytes && hashOf(bytes) === file.hash ? textOf(bytes) : undefined;
  } catch {
    return undefined;
  }
}

/** One that another version wrote counts as missing, and so is rebuilt. */
function readIfOurFormat(folder: string, file: StoredFile): StoredSnapshot | undefined {
  try {
    const bytes = readStored(folder, file);
    return bytes && readSnapshot(bytes);
  } catch (error) {
    if (error instanceof DamagedIndexError) return undefined;
    throw error;
  }
}

class FreshIndex implements OpenedIndex {
  private readonly refresher = new Refresher();
  private loaded: Loaded | undefined;
  private observation: Observation | undefined;
  /** What our own refresh made. It is taken as it is, even if the program on disk has been upgraded under us. */
  private refreshedGeneration: string | undefined;
  private measured: { key: string; staleness: Promise<Staleness> } | undefined;

  constructor(
    readonly repository: Repository,
    private readonly branch: string | undefined,
  ) {}

  async view({
    refresh = isAutoRefreshOn(),
    whole,
    deadlineMs,
    onProgress,
    signal,
  }: ViewOptions = {}): Promise<IndexView> {
    const deadline = Date.now() + (deadlineMs ?? refreshDeadlineMs());
    const place = this.locate();
    let view = await this.freshView(place, refresh, deadline, { onProgress, signal });
    if (whole && refresh && view.snapshot.isLayered) {
      const target = { repository: repositoryOf(place.entry), branch: place.branch };
      view = await this.refreshed(target, await this.refresher.ask({ task: 'whole', target }, { onProgress, signal }));
    }
    if (this.branch === undefined || view.meta.branch === this.branch) return view;
    const pinned = pinnedBranches(entryOf(this.repository)).map(({ branch }) => branch);
    const known = [...new Set([view.meta.branch ?? [], pinned].flat())].join(', ') || 'none';
    throw new StoreError(
      'unknown-branch',
      `Branch "${this.branch}" is not indexed (indexed: ${known}). Run \`gitnexus analyze --branch\` with its name.`,
    );
  }

  expectEdits(): void {
    const { place, generation } = this.loaded ?? {};
    if (!place || !generation?.pointer.ledger || place.branch !== undefined || !isAutoRefreshOn()) return;
    this.refresher.prepare({ repository: repositoryOf(place.entry) });
  }

  close(): void {
    this.refresher.close();
    this.loaded = this.observation = undefined;
  }

  /** A branch that is not pinned may still be the one that is checked out. A worktree shares its main checkout's pins. */
  private locate(): Place {
    const entry = ownEntry(this.repository);
    requirePresence(entry);
    if (this.branch === undefined) return placeOf(entry);
    const holders = entry.worktreeOf ? [entry, entryOf({ path: entry.worktreeOf })] : [entry];
    const pinned = holders
      .map((holder) => placeOf(holder, this.branch))
      .find(({ folder }) => existsSync(join(folder, POINTER_FILE)));
    return pinned ?? placeOf(entry);
  }

  private async freshView(
    place: Place,
    mayRefresh: boolean,
    deadline: number,
    { onProgress, signal }: ViewOptions,
  ): Promise<IndexView> {
    const target = { repository: repositoryOf(place.entry), branch: place.branch };
    const last = this.load(place);
    const fallback =
      last ?? (place.entry.worktreeOf ? this.load(placeOf(entryOf({ path: place.entry.worktreeOf }))) : undefined);
    if (!fallback) {
      if (mayRefresh)
        return this.refreshed(target, await this.refresher.ask({ task: 'refresh', target }, { onProgress, signal }));
      throw new StoreError(
        'damaged-index',
        `The index of ${place.entry.path} is damaged, or of another version. Run \`gitnexus analyze\` there.`,
      );
    }

    let observation: Observation | undefined;
    try {
      const { pointer } = fallback.generation;
      observation = this.observation = await observe(place, pointer.settings, this.observation);
      const isOurBuild = pointer.engine === observation.engine || pointer.meta.generation === this.refreshedGeneration;
      if (isOurBuild && pointer.fingerprint === observation.fingerprint && (last || !mayRefresh)) {
        return await this.confirmed(place, fallback, observation, mayRefresh);
      }
      if (!mayRefresh)
        return await this.viewOf(place, fallback, {
          survey: observation.survey,
          cause: 'Run `gitnexus analyze` to update it.',
        });
      const generation = await this.refresher.ask(
        { task: 'refresh', target, look: last && lookOf(last.generation, observation) },
        { deadlineMs: Math.max(0, deadline - Date.now()), onProgress, signal },
      );
      if (generation) return await this.refreshed(target, generation);
      return await this.viewOf(place, fallback, {
        survey: observation.survey,
        cause: 'A refresh is running: ask again shortly, or run `gitnexus analyze` to wait for it.',
      });
    } catch (error) {
      signal?.throwIfAborted();
      // Where the settings cannot be read, those of the last index still tell which files it lacks.
      const { survey: indexed } = fallback.generation.observation;
      const survey =
        observation?.survey ?? (await surveyPlace(place, indexed.settings, last && indexed).catch(() => undefined));
      return this.viewOf(place, fallback, { survey, cause: `The refresh failed: ${messageOf(error)}` });
    }
  }

  /** The graph is right. The commit may have moved all the same, as it does when edits are committed. */
  private async confirmed(
    place: Place,
    loaded: Loaded,
    observation: Observation,
    mayRefresh: boolean,
  ): Promise<IndexView> {
    const { generation } = loaded;
    if (!mayRefresh || observation === generation.observation)
      return this.viewOf(place, loaded, undefined, observation.survey);
    await recordObservation(place, generation, observation);
    return this.viewOf(place, loaded, undefined, observation.survey, carriedMeta(generation, observation));
  }

  /** The refresh looked at the files after this call began, so they need no second look. */
  private refreshed({ repository, branch }: Target, generation: string | undefined): Promise<IndexView> {
    this.refreshedGeneration = generation;
    const place = placeOf(ownEntry(repository), branch);
    const loaded = this.load(place);
    if (!loaded)
      throw new StoreError(
        'damaged-index',
        `The index of ${repository.path} cannot be read. Restart GitNexus, or run \`gitnexus analyze --force\`.`,
      );
    return this.viewOf(place, loaded, undefined, loaded.generation.observation.survey);
  }

  private load(place: Place): Loaded | undefined {
    const before = this.loaded?.place.folder === place.folder ? this.loaded : undefined;
    for (let generation = readGeneration(place, before?.generation); generation;) {
      const { snapshot: file, layer: layerFile } = generation.pointer;
      const isBaseKept = before?.generation.pointer.snapshot.name === file.name;
      const isKept = isBaseKept && before.generation.pointer.layer?.name === layerFile?.name;
      const base = isBaseKept ? before.base : readIfOurFormat(place.folder, file);
      const top = base && layerFile && !isKept ? readIfOurFormat(place.folder, layerFile) : undefined;
      const snapshot = isKept ? before.snapshot : layerFile ? top && withLayer(base!, top) : base;
      if (base && snapshot) {
        // Stamps are those of one checkout: a worktree cannot use the ones it borrows a graph from.
        const isOwn = place.branch !== undefined || place.entry.path === this.repository.path;
        if (generation.observation !== before?.generation.observation)
          this.observation = isOwn ? generation.observation : undefined;
        return (this.loaded = { place, generation, base, snapshot, dataflow: isKept ? before.dataflow : undefined });
      }
      const latest = readGeneration(place, generation);
      generation = latest === generation ? undefined : latest;
    }
    return undefined;
  }

  private async viewOf(
    place: Place,
    loaded: Loaded,
    lag?: Lag,
    present = lag?.survey,
    meta = loaded.generation.pointer.meta,
  ): Promise<IndexView> {
    const { survey } = loaded.generation.observation;
    const head = present?.head ?? (survey.settings.useGit ? (await readHead(place.entry.path)).head : survey.head);
    const staleness = { ...(await this.measure(place, meta, head.commit)) };
    if (loaded.snapshot.isLayered) staleness.areasAndFlowsLag = true;
    const { dataflow } = loaded.generation.pointer;
    let files: Map<string, SurveyedFile> | undefined;
    return {
      snapshot: loaded.snapshot,
      meta,
      staleness: lag ? withPending(staleness, present ? changedPaths(survey, present) : [], lag.cause) : staleness,
      readSource: (path) =>
        readSource(place.entry.path, (files ??= new Map(survey.files.map((file) => [file.path, file]))).get(path)),
      isIgnored: (path) => present?.files.find((file) => file.path === path)?.leftOut === 'ignored',
      databaseFile: (onProgress, signal) => this.databaseFile(loaded, onProgress, signal),
      dataflow:
        dataflow &&
        (async () =>
          (loaded.dataflow ??= (await import('../generations/dataflow-files.js')).readDataflow(
            loaded.place.folder,
            dataflow,
          ))),
    };
  }

  private measure({ entry, branch }: Place, meta: IndexMeta, head: string): Promise<Staleness> {
    const key = JSON.stringify([meta.lastCommit, meta.branch, meta.indexedAt, head]);
    if (this.measured?.key !== key) {
      this.measured = {
        key,
        staleness: measureAgainstHead(entry.path, meta, head, branch === undefined ? undefined : PINNED_ADVICE),
      };
    }
    return this.measured.staleness;
  }

  private async databaseFile(
    { place, generation }: Loaded,
    onProgress?: OnProgress,
    signal?: AbortSignal,
  ): Promise<string> {
    const { database } = generation.pointer;
    if (isIntact(place.folder, database)) return join(place.folder, database.name);
    const target = { repository: repositoryOf(place.entry), branch: place.branch };
    const name = await this.refresher.ask({ task: 'database', target }, { onProgress, signal });
    return join(place.folder, name!);
  }
}

/** Opens the working tree's index, or a pinned branch's. Nothing is read until the first `view`. */
export const openIndex = (repository: Repository, { branch }: { branch?: string } = {}): OpenedIndex =>
  new FreshIndex(repository, branch || undefined);
