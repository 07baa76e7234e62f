import { runSetup } from '@gitnexus/editor-config';
import { defineCommand } from '../command.js';
import { EDITOR_FLAGS, printRun } from './flags.js';
import { cliInstallation } from './installation.js';
import { EDITORS } from './registry.js';

export default defineCommand({
  flags: (parser) =>
    parser.options({
      ...EDITOR_FLAGS,
      'dry-run': { type: 'boolean', describe: 'Show the changes without making them' },
    }),
  run({ client = [], project, dryRun = false, json }) {
    const installation = cliInstallation(project);
    const run = runSetup(EDITORS, installation, client, dryRun);
    if (project && installation.mcp?.command !== 'gitnexus')
      run.text += '\nThis `gitnexus` is not on the PATH, so the MCP entries name a path on this machine.';
    printRun(run, json);
  },
});
