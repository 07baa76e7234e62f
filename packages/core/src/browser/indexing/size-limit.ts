import { parse } from 'jsonc-parser';
import { checkNumber } from '../../base/check-option.js';
import { textOf } from '../../base/decode.js';
import type { GivenFile } from './listing.js';

const RC_FILE = '.gitnexusrc';
const MAX_RC_BYTES = 64 * 1024;

/** The size past which a source file is skipped, which the repository's `.gitnexusrc` may set. */
export async function maxFileBytesOf(files: readonly GivenFile[]): Promise<number | undefined> {
  const file = files.find(({ path, size, isLink }) => path === RC_FILE && size <= MAX_RC_BYTES && !isLink);
  const settings = file && parse(textOf(await file.read()));
  const chosen: unknown = settings?.analyze?.maxFileSize ?? settings?.maxFileSize ?? undefined;
  const kilobytes = checkNumber('maxFileSize', chosen, `"maxFileSize" in ${RC_FILE}`);
  return kilobytes && kilobytes * 1024;
}
