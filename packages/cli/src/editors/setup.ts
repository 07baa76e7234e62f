import { runSetup, type Installation } from '@gitnexus/editor-config';
import { defineCommand } from '../command.js';
import { EDITOR_FLAGS, printRun } from './flags.js';
import { cliInstallation } from './installation.js';
import { EDITORS } from './registry.js';

function guardOf(given: unknown, failClosed = false): Installation['guard'] {
  const mode: unknown = [given].flat().at(-1);
  if (failClosed && (mode === undefined || mode === false)) throw new Error('--fail-closed goes with --guard.');
  if (mode === undefined || mode === false) return mode;
  if (mode !== '' && mode !== 'deny' && mode !== 'ask') throw new Error(`--guard takes deny or ask, not "${mode}".`);
  return { onBroken: mode || 'deny', failClosed };
}

export default defineCommand({
  flags: (parser) =>
    parser.options({
      ...EDITOR_FLAGS,
      guard: {
        type: 'string',
        describe: 'Check commits, pushes and renames: deny (the default) or ask. --no-guard takes it out',
      },
      'fail-closed': { type: 'boolean', describe: 'With --guard: also object when the check cannot be made' },
      'dry-run': { type: 'boolean', describe: 'Show the changes without making them' },
    }),
  run({ client = [], project, dryRun = false, guard, failClosed, json }) {
    const installation = { ...cliInstallation(project), guard: guardOf(guard, failClosed) };
    const run = runSetup(EDITORS, installation, client, dryRun);
    if (project && installation.mcp?.command !== 'gitnexus')
      run.text += '\nThis `gitnexus` is not on the PATH, so the MCP entries name a path on this machine.';
    printRun(run, json);
  },
});
