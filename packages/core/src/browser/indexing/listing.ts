import { textOf } from '../../base/decode.js';
import { IgnoreRules } from '../../discover/ignore-rules.js';
import { walk, type GitIgnores, type Listing, type Tree, type TreeEntry } from '../../discover/walk.js';

/** A file of a dropped folder or archive. */
export interface GivenFile {
  /** From the repository's root, with `/`. */
  path: string;
  size: number;
  isLink?: boolean;
  read(): Promise<Uint8Array>;
}

const STEERS_THE_WALK = /(^|\/)(\.gitignore|\.gitnexusignore|\.git|\.git\/info\/exclude)$/;
const MAX_IGNORE_FILE_BYTES = 1024 * 1024;

function foldersOf(files: readonly GivenFile[]): Map<string, Map<string, TreeEntry['kind']>> {
  const folders = new Map<string, Map<string, TreeEntry['kind']>>();
  for (const { path, isLink } of files) {
    const names = path.split('/');
    let folder = '';
    names.forEach((name, depth) => {
      const kind = depth < names.length - 1 ? 'folder' : isLink ? 'link' : 'file';
      folders.set(folder, (folders.get(folder) ?? new Map()).set(name, kind));
      folder += `${name}/`;
    });
  }
  return folders;
}

/** Decides which of the files are indexed, by the same walk as on a disk. */
export async function listFiles(files: readonly GivenFile[]): Promise<Listing> {
  const texts = new Map<string, string>();
  for (const { path, size, isLink, read } of files) {
    if (isLink || size > MAX_IGNORE_FILE_BYTES || !STEERS_THE_WALK.test(path)) continue;
    texts.set(path, textOf(await read()));
  }
  const folders = foldersOf(files);
  const ignoresOf = (top: string): GitIgnores => ({
    rules: new IgnoreRules().with(texts.get(`${top}.git/info/exclude`), { below: top }),
    tracked: new Set(),
  });
  const tree: Tree = {
    isCheckout: folders.get('')?.has('.git') ?? false,
    ignores: ignoresOf(''),
    list: (folder) => [...(folders.get(folder) ?? [])].map(([name, kind]) => ({ name, kind })),
    readIgnoreFile: (path) => texts.get(path),
    nestedCheckout(folder) {
      const link = texts.get(`${folder}.git`);
      const kind = link === undefined ? 'clone' : /[\\/]worktrees[\\/][^\\/]+$/.test(link) ? 'worktree' : 'submodule';
      return { kind, ignores: async () => ignoresOf(folder) };
    },
  };
  return walk(tree);
}
