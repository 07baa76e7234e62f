import { spawn, type ChildProcess, type StdioOptions } from 'node:child_process';
import { dirname } from 'node:path';
import { fileURLToPath } from 'node:url';
import { homeFolder } from '@gitnexus/snapshot/disk';
import { assetUrl } from '../../assets.js';
import { heapFlag } from './room.js';

/** Most of what a link allocates dies with its file, and a larger nursery need not copy that. */
const youngSpace = (megabytes: number): string[] =>
  ['min', 'max'].map((end) => `--${end}-semi-space-size=${megabytes}`);
/** Under a high limit, V8 would let the heap grow to four times what is in use. */
const SLOW_GROWTH = '--heap-growing-percent=30';

/** Starts one of our own scripts, which may outlive this process. `isLarge` spends memory on a long link. */
export function startChild(
  script: string,
  args: readonly string[],
  stdio: StdioOptions,
  isLarge = false,
): ChildProcess {
  const child = spawn(
    process.execPath,
    [...youngSpace(isLarge ? 64 : 16), SLOW_GROWTH, heapFlag(), fileURLToPath(assetUrl(script)), ...args],
    {
      // On Windows a working folder cannot be deleted.
      cwd: dirname(process.execPath),
      // It uses no network, and reading extra certificates would double its start-up.
      env: { ...process.env, GITNEXUS_HOME: homeFolder(), NODE_EXTRA_CA_CERTS: undefined },
      stdio,
      detached: true,
      windowsHide: true,
    },
  );
  child.unref();
  return child;
}
