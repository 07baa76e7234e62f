import { clean } from '@gitnexus/core/store';
import { defineCommand } from '../command.js';
import { FORCE_DELETE_FLAG, REPOSITORY_FLAGS, switchFlag, textFlag } from '../flags.js';
import { printRemovals } from '../views/removals.js';

export default defineCommand({
  flags: (parser) =>
    parser
      .options({
        force: FORCE_DELETE_FLAG,
        all: switchFlag('The index of every registered repository'),
        repo: REPOSITORY_FLAGS.repo,
        branch: textFlag('Only the index pinned for this branch'),
      })
      .conflicts('all', 'repo'),
  async run(flags) {
    printRemovals(flags, await clean(flags.repo, { all: flags.all, branch: flags.branch, dryRun: !flags.force }));
  },
});
