import { join } from 'node:path';
import { homeFolder, realPath } from '@gitnexus/snapshot/disk';
import { SKIPPED_BY_NAME } from '../discover/default-skips.js';
import { indexFolder, rootFor } from './analyze.js';
import { checkNumber } from './settings.js';
import type { Watcher, WatchOptions } from './types.js';

const DEFAULT_DEBOUNCE_MS = 300;

/** Indexes a folder, and again whenever its files change. Later runs leave the database for `cypher` to build. */
export async function watch(path?: string, options: WatchOptions = {}): Promise<Watcher> {
  const debounceMs = checkNumber('milliseconds', options.debounceMs, 'The debounce time') ?? DEFAULT_DEBOUNCE_MS;
  const root = rootFor(path, options);
  const first = await indexFolder(root, options, true);
  options.onResult?.(first);

  let timer: NodeJS.Timeout | undefined;
  let running = Promise.resolve();
  let isClosed = false;
  const run = async (): Promise<void> => {
    timer = undefined;
    if (isClosed) return;
    const result = await indexFolder(
      root,
      { ...options, force: false, noParseCache: false, onProgress: undefined },
      false,
    );
    if (!result.upToDate) options.onResult?.(result);
  };
  // An event only says that it is worth looking. The timer is not put off by later ones, which may never stop.
  const schedule = (): void => {
    timer ??= setTimeout(
      () => (running = running.then(run).catch((error: Error) => options.onError?.(error))),
      debounceMs,
    );
  };

  const unwatched = [...SKIPPED_BY_NAME.keys()].map((name) => join(root, name));
  const skipped = first.skippedFolders.map((folder) => join(root, folder.path));
  const ignore = [first.storagePath, realPath(homeFolder()), join(root, '.git', 'objects'), ...unwatched, ...skipped];
  const { subscribe } = (await import('@parcel/watcher')).default;
  // Left to choose, the library first tries to start Watchman, which reads a configuration file from the repository.
  const backend = ({ linux: 'inotify', darwin: 'fs-events', win32: 'windows' } as const)[
    process.platform as string & 'linux'
  ];
  const subscription = await subscribe(root, schedule, { ignore, backend });
  // Files may have changed before anything listened.
  schedule();

  return {
    async close() {
      isClosed = true;
      clearTimeout(timer);
      await subscription.unsubscribe();
      await running;
    },
  };
}
