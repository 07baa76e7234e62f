import { once } from 'node:events';
import { openRepo } from '@gitnexus/core';
import { defineCommand } from '../command.js';
import { REPOSITORY_FLAGS } from '../flags.js';
import { safeLines } from '../terminal/safe-text.js';

export default defineCommand({
  flags: (parser) =>
    parser.options({
      ...REPOSITORY_FLAGS,
      format: { choices: ['jsonl'], default: 'jsonl', describe: 'One node or edge a line, in a stable order' },
    }),
  async run(flags) {
    const repo = await openRepo(flags.repo, { branch: flags.branch });
    for await (const lines of repo.exportGraph()) {
      if (!process.stdout.write(safeLines(lines))) await once(process.stdout, 'drain');
    }
  },
});
