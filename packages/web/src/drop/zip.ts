import type { GivenFile } from '@gitnexus/core/browser';
import { BlobReader, configure, Uint8ArrayWriter, ZipReader, type FileEntry } from '@zip.js/zip.js/lib/zip-core.js';
import { MAX_ENTRIES, MAX_ZIP_MB, tooManyEntries } from './limits.js';

// This already runs in a worker.
configure({ useWebWorkers: false });

/** What the Finder adds to an archive, beside the folder itself. */
const FINDER_DATA = /^__MACOSX\/|(^|\/)\.DS_Store$/;

class Refusal extends Error {}

async function entriesOf(zip: File): Promise<FileEntry[]> {
  const entries: FileEntry[] = [];
  const reader = new ZipReader(new BlobReader(zip), { checkCrc32: true, filenameValidation: 'tolerant' });
  const onprogress = (_: number, total: number) => {
    if (total > MAX_ENTRIES) throw new Refusal(tooManyEntries(zip.name).message);
  };
  try {
    for await (const entry of reader.getEntriesGenerator({ onprogress })) {
      if (entry.encrypted) throw new Refusal(`${zip.name} is encrypted. Unpack it, and drop the folder.`);
      if (!entry.directory) entries.push(entry);
    }
  } catch (error) {
    throw new Error(
      error instanceof Refusal
        ? error.message
        : `${zip.name} cannot be read as a ZIP file: ${(error as Error).message}.`,
      { cause: error },
    );
  }
  return entries;
}

/** The archive's files, of which only the list is read now. A single folder that holds them all is the repository. */
export async function filesOfZip(zip: File): Promise<GivenFile[]> {
  if (zip.size > MAX_ZIP_MB * 2 ** 20) {
    throw new Error(
      `${zip.name} is larger than ${MAX_ZIP_MB / 1024} GB, which is the limit. Use \`gitnexus analyze\`.`,
    );
  }
  const files = (await entriesOf(zip))
    // Some Windows programs write backslashes.
    .map((entry) => ({ entry, path: entry.filename.replaceAll('\\', '/') }))
    .filter(({ path }) => !FINDER_DATA.test(path) && !path.endsWith('/'))
    .map(({ entry, path }) => ({ entry, names: path.split('/').filter((name) => !/^\.{0,2}$/.test(name)) }));
  const hasTopFolder = files.every(({ names }) => names.length > 1 && names[0] === files[0]!.names[0]);
  return files.map(({ entry, names }) => ({
    path: names.slice(hasTopFolder ? 1 : 0).join('/'),
    size: entry.uncompressedSize,
    isLink: entry.symlink,
    read: () => entry.getData(new Uint8ArrayWriter()),
  }));
}
