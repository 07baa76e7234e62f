import { remove } from '@gitnexus/core/store';
import { defineCommand } from '../command.js';
import { FORCE_DELETE_FLAG } from '../flags.js';
import { printRemovals } from '../views/removals.js';

export default defineCommand({
  flags: (parser) =>
    parser
      .positional('target', { type: 'string', demandOption: true, describe: 'A repository by name or path' })
      .options({ force: FORCE_DELETE_FLAG }),
  async run(flags) {
    printRemovals(flags, await remove(flags.target, { dryRun: !flags.force }));
  },
});
