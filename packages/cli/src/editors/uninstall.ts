import { runUninstall } from '@gitnexus/editor-config';
import { defineCommand } from '../command.js';
import { EDITOR_FLAGS, printRun } from './flags.js';
import { cliInstallation } from './installation.js';
import { EDITORS } from './registry.js';

export default defineCommand({
  flags: (parser) =>
    parser.options({
      ...EDITOR_FLAGS,
      force: { alias: 'f', type: 'boolean', describe: 'Make the changes; without it they are only shown' },
    }),
  run: ({ client = [], project, force = false, json }) =>
    printRun(runUninstall(EDITORS, cliInstallation(project), client, force), json),
});
