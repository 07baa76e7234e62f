import { isAbsolute } from 'node:path';
import { enclosingCheckout, homeFolder, inHome, isWithin, realPath } from '@gitnexus/snapshot/disk';
import { UsageError } from '../base/usage-error.js';
import type { GroupStore } from '../groups/group.js';
import { settleRename } from '../store/refresh/rename-journal.js';
import {
  commitStaleness,
  findRepository,
  listRepositories,
  openIndex,
  projectAt,
  StoreError,
  type OpenedIndex,
  type Repository,
  type RepositoryInfo,
} from '../store/index.js';
import type { RepoSelection, RepoSummary, RepoView, ToolHost } from '../tools/host.js';
import { pageOf, type Page } from '../base/paging.js';
import { boundToHome, type HomeOption } from './home.js';
import { localGroups } from './local-groups.js';
import { repoView } from './repo-view.js';

export interface HostOptions extends HomeOption {
  /** The name or path that an omitted `repo` stands for. */
  defaultRepo?: string;
  /** Names or paths. Any other repository is neither listed nor opened. */
  allowedRepos?: readonly string[];
  /** For a server that an editing agent asks. A process then stands ready to refresh the repository that it works in. */
  expectsEdits?: boolean;
}

/** Each holds a graph in memory, so a server that visits many repositories keeps only the latest. */
const MAX_OPEN_INDEXES = 8;

function findIfIndexed(nameOrPath: string | undefined, folders?: readonly string[]): Repository | undefined {
  try {
    return findRepository(nameOrPath, folders);
  } catch (error) {
    if (error instanceof StoreError) return undefined;
    throw error;
  }
}

/** To a tool's caller, an index that is missing or unusable is a wrong `repo` or `branch`. */
function rethrow(error: unknown): never {
  throw error instanceof StoreError ? new UsageError(error.message, { cause: error }) : error;
}

async function summaryOf(repository: RepositoryInfo): Promise<RepoSummary> {
  const staleness = repository.problem ? undefined : await commitStaleness(repository);
  return { ...repository, ...(staleness && staleness.status !== 'current' && { staleness }) };
}

/** The repositories that are indexed on this machine. It keeps their indexes open between calls. */
export class LocalHost implements ToolHost {
  /** Absent under an allow-list: a group would show the repositories that it leaves out. */
  readonly groups: GroupStore | undefined;
  readonly home: string | undefined;
  readonly #options: HostOptions;
  readonly #opened = new Map<string, OpenedIndex>();
  #capacity = MAX_OPEN_INDEXES;
  #folders: readonly string[] = ['.'];

  constructor(options: HostOptions = {}) {
    this.#options = options;
    this.home = options.home === undefined ? undefined : inHome(options.home, homeFolder);
    if (options.allowedRepos) return;
    const groups = localGroups({
      defaultRepo: options.defaultRepo,
      reserve: (count) => (this.#capacity = Math.max(this.#capacity, count)),
      view: (repo) => this.view({ repo }),
    });
    this.groups = boundToHome(this.home, groups);
  }

  /**
   * Names the folders that the client has open. They stand in for the working folder, unless that is a project within
   * one of them: editors start some servers in the home folder.
   */
  workIn(folders: readonly string[]): void {
    const isStartedThere =
      folders.some((folder) => isWithin(realPath(folder), realPath('.'))) && inHome(this.home, () => projectAt('.'));
    this.#folders = folders.length === 0 || isStartedThere ? ['.'] : folders;
  }

  /** The repository that a `repo` argument means. Throws `UsageError` when there is not exactly one. */
  find(repo: string | undefined = this.#options.defaultRepo): Repository {
    try {
      return inHome(this.home, () =>
        this.#options.allowedRepos ? this.#findAllowed(repo) : findRepository(repo, this.#folders),
      );
    } catch (error) {
      return rethrow(error);
    }
  }

  view(selection: RepoSelection): Promise<RepoView> {
    return inHome(this.home, () => this.#view(selection));
  }

  repositories(page: Page): Promise<{ repositories: RepoSummary[]; total: number }> {
    return inHome(this.home, async () => {
      const visible = this.#visible();
      return { repositories: await Promise.all(pageOf(visible, page).map(summaryOf)), total: visible.length };
    });
  }

  close(): void {
    for (const index of this.#opened.values()) index.close();
    this.#opened.clear();
  }

  async #view({ repo, branch, worktree, writes, whole, onProgress, signal }: RepoSelection): Promise<RepoView> {
    signal?.throwIfAborted();
    if (writes && !(repo ?? this.#options.defaultRepo)) this.#requireSingle();
    const repository = worktree === undefined ? this.find(repo) : this.#findWorktree(worktree, repo);
    await settleRename(repository.path);
    const key = JSON.stringify([repository.path, repository.storagePath, branch]);
    const index = this.#opened.get(key) ?? openIndex(repository, { branch });
    this.#opened.delete(key);
    this.#opened.set(key, index);
    for (const [oldKey, old] of [...this.#opened].slice(0, -this.#capacity)) {
      old.close();
      this.#opened.delete(oldKey);
    }
    const view = await index.view({ whole, onProgress, signal }).catch(rethrow);
    if (this.#options.expectsEdits && this.#folders.some((folder) => isWithin(repository.path, realPath(folder))))
      index.expectEdits();
    return repoView(view, repository, branch);
  }

  #findWorktree(worktree: string, repo: string | undefined): Repository {
    if (!isAbsolute(worktree)) throw new UsageError(`"worktree" must be an absolute path, not "${worktree}".`);
    const found = this.find(worktree);
    const gitFolderOf = ({ path }: Repository) => realPath(enclosingCheckout(path)?.commonDir ?? path);
    if (repo !== undefined && gitFolderOf(found) !== gitFolderOf(this.find(repo)))
      throw new UsageError(`${worktree} is not a worktree of "${repo}".`);
    return found;
  }

  #requireSingle(): void {
    const names = this.#visible().map(({ name }) => name);
    if (names.length > 1) throw new UsageError(`Several repositories are indexed. Pass "repo": ${names.join(', ')}.`);
  }

  #visible(): RepositoryInfo[] {
    const allowed = this.#options.allowedRepos?.map((entry) => findIfIndexed(entry)?.path);
    return listRepositories().filter(({ path }) => allowed?.includes(path) ?? true);
  }

  /** The store's own message is not passed on: it names every repository. */
  #findAllowed(repo: string | undefined): Repository {
    const visible = this.#visible();
    const found = findIfIndexed(repo, this.#folders);
    if (found && visible.some(({ path }) => path === (found.worktreeOf ?? found.path))) return found;
    const isInProject = this.#folders.some((folder) => projectAt(folder));
    if (repo === undefined && visible.length === 1 && !isInProject) return visible[0]!;
    const problem = repo === undefined ? 'Pass "repo".' : `Repository '${repo}' is not available here.`;
    throw new UsageError(
      `${problem} Allowed: ${visible.map(({ name }) => name).join(', ') || 'none that is indexed'}.`,
    );
  }
}
