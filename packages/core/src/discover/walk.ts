import type { SkippedFile } from '@gitnexus/snapshot';
import { unreadable } from './content-rules.js';
import { NEVER_ENTERED, SKIPPED_BY_NAME, skippedByMarker, type SkippedFolder } from './default-skips.js';
import { isIndexable, mayBeText } from './file-kinds.js';
import { IgnoreRules } from './ignore-rules.js';

export interface TreeEntry {
  name: string;
  kind: 'file' | 'folder' | 'link' | 'folder-link' | 'other';
}

/** What git ignores in one checkout. */
export interface GitIgnores {
  rules: IgnoreRules;
  /** Tracked files that match an ignore rule, and the folders above them. Git does not ignore those. */
  tracked: ReadonlySet<string>;
  /** Inside an ignored folder, where no rule can bring a file back. */
  ignoresAll?: boolean;
}

const gitVerdict = (git: GitIgnores, path: string) => (git.ignoresAll ? 'ignored' : git.rules.verdict(path));

function gitIgnoresInside(git: GitIgnores, folder: string, isBroughtBack: boolean): GitIgnores {
  const verdict = isBroughtBack ? 'included' : gitVerdict(git, folder);
  if (verdict === 'included') return { rules: git.rules.inside(folder), tracked: git.tracked };
  return { ...git, ignoresAll: verdict === 'ignored' };
}

/** The working files, or a commit's. A folder's path is empty or ends in `/`. */
export interface Tree {
  list(folder: string): TreeEntry[];
  readIgnoreFile(path: string): string | undefined;
  /** Absent where `.gitignore` files do not count. */
  ignores?: GitIgnores;
  /** Whether git keeps this tree, and so leaves out the clones in it. */
  isCheckout: boolean;
  /** True of a file that the same rules have let in before. Matching them again is most of a walk. */
  wasIndexed?(path: string): boolean;
  nestedCheckout?(
    folder: string,
  ): { kind: 'clone' | 'submodule' | 'worktree'; ignores(): Promise<GitIgnores> } | undefined;
}

export interface Listing {
  /** The files that may be text, sorted. */
  paths: string[];
  /** Those of them that `.gitnexusignore` names. */
  ignored: Set<string>;
  skipped: SkippedFile[];
  skippedFolders: SkippedFolder[];
}

interface Scope {
  /** From `.gitnexusignore` files, which overrule git and the default skips. */
  own: IgnoreRules;
  git: GitIgnores | undefined;
  isCheckout: boolean;
  /** Inside a folder that `.gitnexusignore` names. */
  isIgnored?: boolean;
}

export const OWN_IGNORE_FILE = '.gitnexusignore';
const GIT_IGNORE_FILE = '.gitignore';

class Walk {
  readonly listing: Listing = { paths: [], ignored: new Set(), skipped: [], skippedFolders: [] };

  constructor(private readonly tree: Tree) {}

  async visit(folder: string, entries: TreeEntry[], outer: Scope): Promise<void> {
    const scope = this.withIgnoreFiles(folder, entries, outer);
    for (const { name, kind } of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
      if (NEVER_ENTERED.has(name) || kind === 'other') continue;
      if (kind === 'folder') await this.enter(`${folder}${name}/`, name, scope);
      else if (kind === 'file') this.addFile(folder + name, scope);
      else if (kind === 'link' ? isIndexable(folder + name) : !SKIPPED_BY_NAME.has(name))
        this.addLink(folder + name, scope);
    }
  }

  private withIgnoreFiles(folder: string, entries: TreeEntry[], { own, git, ...rest }: Scope): Scope {
    const read = (file: string): string | undefined =>
      entries.some(({ name, kind }) => name === file && kind === 'file')
        ? this.tree.readIgnoreFile(folder + file)
        : undefined;
    return {
      own: own.with(read(OWN_IGNORE_FILE), { below: folder }),
      git: git && { ...git, rules: git.rules.with(read(GIT_IGNORE_FILE), { below: folder }) },
      ...rest,
    };
  }

  /** What only `.gitnexusignore` leaves out may still use the rest, so it is searched. */
  private fateOf(path: string, { own, git, isIgnored }: Scope): 'indexed' | 'searched' | undefined {
    const verdict = isIgnored ? 'ignored' : own.verdict(path);
    if (verdict === 'included') return 'indexed';
    if (git && gitVerdict(git, path) === 'ignored' && !git.tracked.has(path)) return undefined;
    return verdict ? 'searched' : 'indexed';
  }

  private addFile(path: string, scope: Scope): void {
    const fate = this.tree.wasIndexed?.(path) ? 'indexed' : mayBeText(path) && this.fateOf(path, scope);
    if (fate) this.listing.paths.push(path);
    if (fate === 'searched') this.listing.ignored.add(path);
  }

  private addLink(path: string, scope: Scope): void {
    if (this.fateOf(path, scope) === 'indexed') this.listing.skipped.push({ path, reason: 'symlink' });
  }

  private async enter(folder: string, name: string, scope: Scope): Promise<void> {
    const fate = this.fateOf(folder, scope);
    if (!fate) return;
    const path = folder.slice(0, -1);
    const isIgnored = fate === 'searched';
    const isBroughtBack = !isIgnored && scope.own.verdict(folder) === 'included';
    const skips = (reason: SkippedFolder['reason'] | undefined): boolean => {
      if (!reason || isBroughtBack) return false;
      if (!isIgnored) this.listing.skippedFolders.push({ path, reason });
      return true;
    };
    if (skips(SKIPPED_BY_NAME.get(name))) return;

    let entries: TreeEntry[];
    try {
      entries = this.tree.list(folder);
    } catch (error) {
      this.listing.skipped.push({ path, ...unreadable(path, error) });
      return;
    }
    const nested = entries.some((entry) => entry.name === '.git') ? this.tree.nestedCheckout?.(folder) : undefined;
    const isForeign = nested?.kind === 'worktree' || (nested?.kind === 'clone' && scope.isCheckout);
    if (skips(isForeign ? 'nested-checkout' : skippedByMarker(name, entries))) return;

    const git = scope.git && (nested ? await nested.ignores() : gitIgnoresInside(scope.git, folder, isBroughtBack));
    const own = isBroughtBack ? scope.own.inside(folder) : scope.own;
    await this.visit(folder, entries, { own, git, isIgnored, isCheckout: scope.isCheckout || nested !== undefined });
  }
}

/** Decides which files of a tree are indexed or searched. */
export async function walk(tree: Tree): Promise<Listing> {
  const state = new Walk(tree);
  await state.visit('', tree.list(''), { own: new IgnoreRules(), git: tree.ignores, isCheckout: tree.isCheckout });
  state.listing.paths.sort();
  return state.listing;
}
