import type { Removal } from '@gitnexus/core/store';
import type { GlobalFlags } from '../command.js';
import { print } from '../terminal/output.js';
import { tree } from '../terminal/layout.js';
import { GOOD, bold, dim } from '../terminal/style.js';

/** What `clean` or `remove` deleted, or would delete with `--force`. */
export function printRemovals(flags: GlobalFlags & { force?: boolean }, removals: Removal[]): void {
  print(flags, { deleted: Boolean(flags.force), indexes: removals }, ({ deleted, indexes }) => {
    if (indexes.length === 0) return 'There is no index to delete.';
    const lines = indexes.map(
      ({ name, branch, storagePath }) => `${bold(name)}${branch ? ` (branch ${branch})` : ''}  ${dim(storagePath)}`,
    );
    return deleted ? tree(`${GOOD} Deleted`, lines) : [tree('This would delete', lines), 'Add --force to do it.'];
  });
}
