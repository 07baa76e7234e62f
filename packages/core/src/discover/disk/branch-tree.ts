import { posix } from 'node:path';
import { enclosingCheckout } from '@gitnexus/snapshot/disk';
import { MAX_SEARCHED_BYTES } from '../content-rules.js';
import { textOf } from '../../base/decode.js';
import { inspectContent, surveyed } from './content.js';
import { git } from './git.js';
import { readGitConfig, readHead, refsOfBranch, tipOfBranch, watchRefs } from './revision.js';
import { Stamper } from './stamps.js';
import { onlySearched, type DiscoverySettings, type Survey, type SurveyedFile } from './survey.js';
import { OWN_IGNORE_FILE, walk, type TreeEntry } from '../walk.js';

const KIND_BY_MODE: Record<string, TreeEntry['kind']> = { '040000': 'folder', '120000': 'link', '160000': 'other' };

/** The blobs' bytes, in memory that worker threads can share. */
export async function readBlobs(root: string, ids: readonly string[]): Promise<Map<string, Uint8Array>> {
  const blobs = new Map<string, Uint8Array>();
  if (ids.length === 0) return blobs;
  const output = await git(root, ['cat-file', '--batch'], { input: `${ids.join('\n')}\n` });
  const shared = Buffer.from(new SharedArrayBuffer(output.length));
  output.copy(shared);
  let at = 0;
  for (const id of ids) {
    const start = output.indexOf('\n', at) + 1;
    const size = Number(output.toString('latin1', at, start).split(' ')[2]);
    if (Number.isNaN(size)) throw new Error(`Git lacks the object ${id}. Fetch the branch in full first.`);
    blobs.set(id, shared.subarray(start, start + size));
    at = start + size + 1;
  }
  return blobs;
}

async function listCommit(root: string, commit: string) {
  const folders = new Map<string, TreeEntry[]>([['', []]]);
  const blobs = new Map<string, { blob: string; size: number }>();
  for (const line of String(await git(root, ['ls-tree', '-r', '-t', '-l', '-z', commit])).split('\0')) {
    const [, mode = '', blob = '', size, path = ''] = /^(\d+) \w+ (\w+) +(\S+)\t(.+)$/s.exec(line) ?? [];
    // In a subfolder, git also lists the folders that lead to it.
    if (path === '' || /(^|\/)\.\.?(\/|$)/.test(path)) continue;
    const name = posix.basename(path);
    const kind = KIND_BY_MODE[mode] ?? 'file';
    folders.get(path.slice(0, -name.length))?.push({ name, kind });
    if (kind === 'folder') folders.set(`${path}/`, []);
    if (kind === 'file') blobs.set(path, { blob, size: Number(size) });
  }
  const ignoreFiles = [...blobs].filter(([path]) => posix.basename(path) === OWN_IGNORE_FILE);
  const ignoreBytes = await readBlobs(
    root,
    ignoreFiles.map(([, { blob }]) => blob),
  );
  const listing = await walk({
    isCheckout: true,
    list: (folder) => folders.get(folder) ?? [],
    readIgnoreFile: (path) => textOf(ignoreBytes.get(blobs.get(path)!.blob)!),
  });
  return { ...listing, blobs };
}

async function surveyCommit(root: string, commit: string, { maxFileBytes }: DiscoverySettings, previous?: Survey) {
  const { paths, ignored, blobs, ...listing } = await listCommit(root, commit);
  const known = new Map(previous?.files.map((file) => [file.path, file]));
  const leftOutOf = (path: string) => (ignored.has(path) ? 'ignored' : undefined);
  const isKnown = (path: string): boolean =>
    known.get(path)?.blob === blobs.get(path)!.blob && known.get(path)!.leftOut === leftOutOf(path);
  const fits = (path: string): boolean => !(blobs.get(path)!.size > MAX_SEARCHED_BYTES);
  const bytes = await readBlobs(
    root,
    paths.filter((path) => !isKnown(path) && fits(path)).map((path) => blobs.get(path)!.blob),
  );
  const files = paths.map((path): SurveyedFile => {
    if (isKnown(path)) return known.get(path)!;
    const { blob } = blobs.get(path)!;
    return {
      ...onlySearched(surveyed(path, inspectContent(path, bytes.get(blob), maxFileBytes)), leftOutOf(path)),
      blob,
    };
  });
  return { ...listing, files };
}

/** Lists and hashes a branch's committed files. Nothing if there is no such branch, and never was. */
export async function surveyBranch(
  root: string,
  branch: string,
  settings: DiscoverySettings,
  previous?: Survey,
): Promise<Survey | undefined> {
  const checkout = enclosingCheckout(root);
  if (!checkout) return undefined;
  const stamper = new Stamper();
  watchRefs(checkout, stamper, refsOfBranch(branch));
  const [{ head }, { remoteUrl }, tip] = await Promise.all([
    readHead(root),
    readGitConfig(root),
    tipOfBranch(root, branch),
  ]);
  const commit = tip ?? previous?.revision.commit;
  if (!commit) return undefined;
  const content =
    commit === previous?.revision.commit ? previous : await surveyCommit(root, commit, settings, previous);
  return {
    ...content,
    settings,
    head,
    revision: { commit, branch },
    remoteUrl: checkout.top === root ? remoteUrl : undefined,
    watched: stamper.watched,
  };
}
