/** Repo-relative paths with `/`. The root folder is `''`. */

export const folderOf = (path: string): string => path.slice(0, Math.max(0, path.lastIndexOf('/')));

export const baseName = (path: string): string => path.slice(path.lastIndexOf('/') + 1);

/** Resolves `.` and `..`. A path that leaves the repository keeps its leading `..`, and so names no file. */
export function joinPath(...parts: string[]): string {
  const segments: string[] = [];
  for (const segment of parts.join('/').split(/[/\\]/)) {
    if (segment === '..' && segments.length > 0 && segments.at(-1) !== '..') segments.pop();
    else if (segment !== '' && segment !== '.') segments.push(segment);
  }
  return segments.join('/');
}

/** The folders that hold `path`, from the nearest to the root. */
export function foldersAbove(path: string): string[] {
  const folders: string[] = [];
  while (path !== '') folders.push((path = folderOf(path)));
  return folders;
}

/** The first of the items whose path shares the most folders with `path`. */
export function nearestTo<Item>(
  path: string,
  items: readonly Item[],
  pathOf: (item: Item) => string,
): Item | undefined {
  if (items.length < 2) return items[0];
  for (const folder of foldersAbove(path)) {
    const near = items.find((item) => folder === '' || pathOf(item).startsWith(`${folder}/`));
    if (near) return near;
  }
  return undefined;
}

/** How many folders both paths start with. */
export function sharedDepth(a: string, b: string): number {
  let depth = 0;
  for (let at = 0; at < a.length && a[at] === b[at]; at++) if (a[at] === '/') depth++;
  return depth;
}
