// `setup` and `uninstall`, as the CLI and the adapters' own commands both offer them.
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { parseArgs } from 'node:util';
import { install, uninstall } from './install.js';
import type { Editor, EditorReport, Installation } from './model.js';
import { formatReports, hasFailed } from './report.js';

export interface Run {
  text: string;
  reports: EditorReport[];
  exitCode: 0 | 1;
}

/** The top of the checkout that holds `folder`, else the folder itself. */
function projectRoot(folder: string): string {
  for (let current = folder; dirname(current) !== current; current = dirname(current))
    if (existsSync(join(current, '.git'))) return current;
  return folder;
}

/** For this user and the working directory, with the hooks that were built beside this bundle. */
export function localInstallation(
  gitnexusHome: string,
  skills: Installation['skills'],
  inProject = false,
): Installation {
  const project = inProject ? projectRoot(process.cwd()) : undefined;
  return {
    home: homedir(),
    gitnexusHome,
    project,
    env: process.env,
    hookFolder: join(import.meta.dirname, 'hooks'),
    skills,
  };
}

function pick(editors: Editor[], ids: string[]): Editor[] {
  const wanted = ids.flatMap((list) => list.toLowerCase().split(/[\s,]+/)).filter(Boolean);
  const unknown = wanted.find((id) => !editors.some((editor) => editor.id === id));
  if (unknown) throw new Error(`Unknown editor "${unknown}". Choose from: ${editors.map(({ id }) => id).join(', ')}.`);
  return editors.filter(({ id }) => wanted.includes(id));
}

/** Without `ids`, sets up the editors that are found on this machine. */
export function runSetup(editors: Editor[], installation: Installation, ids: string[], dryRun: boolean): Run {
  const chosen = ids.length > 0 ? pick(editors, ids) : editors.filter((editor) => editor.isInstalled(installation));
  if (chosen.length === 0)
    throw new Error(`No editor was found. Name one with -c: ${editors.map(({ id }) => id).join(', ')}.`);
  if (installation.guard && !chosen.some((editor) => editor.sampleShellCall)) {
    const guarded = editors.filter((editor) => editor.sampleShellCall).map(({ id }) => id);
    throw new Error(`The guard is for these editors: ${guarded.join(', ')}. Name one with -c.`);
  }
  const reports = install(chosen, installation, dryRun);
  let closing = 'Restart the editor, and run `gitnexus analyze` once in each repository.';
  if (hasFailed(reports)) closing = 'Setup is not complete: see the lines marked "failed".';
  if (dryRun) closing = 'Dry run: nothing was written.';
  return {
    text: `${formatReports(reports, installation.home)}\n\n${closing}`,
    reports,
    exitCode: hasFailed(reports) ? 1 : 0,
  };
}

export function runUninstall(editors: Editor[], installation: Installation, ids: string[], force: boolean): Run {
  // Any server makes the plans name their MCP entries.
  const whole = { mcp: { command: 'gitnexus', args: ['mcp'] }, ...installation };
  const reports = uninstall(ids.length > 0 ? pick(editors, ids) : editors, whole, !force);
  if (reports.length === 0) return { text: 'Nothing to uninstall.', reports, exitCode: 0 };
  const closing = force ? '' : '\n\nPreview: nothing was changed. Add --force to do this.';
  return { text: formatReports(reports, installation.home) + closing, reports, exitCode: hasFailed(reports) ? 1 : 0 };
}

/** The whole command line of an adapter that is installed without the engine. */
export function runAdapterCommand(
  program: string,
  editors: Editor[],
  gitnexusHome: string,
  skills: Installation['skills'],
): void {
  const choice = `[-c ${editors.map(({ id }) => id).join(',')}]`;
  const usage = `Usage:\n  ${program} install ${choice} [--project] [--dry-run]\n  ${program} uninstall ${choice} [--project] [--force]`;
  try {
    const { values, positionals } = parseArgs({
      allowPositionals: true,
      options: {
        client: { type: 'string', short: 'c', multiple: true },
        project: { type: 'boolean' },
        'dry-run': { type: 'boolean' },
        force: { type: 'boolean', short: 'f' },
        help: { type: 'boolean', short: 'h' },
      },
    });
    if (values.help) return console.log(usage);
    const command = positionals.join(' ');
    if (command !== 'install' && command !== 'uninstall') throw new Error(usage);
    const installation = localInstallation(gitnexusHome, skills, values.project);
    const found = editors.filter((editor) => editor.isInstalled(installation));
    // Whoever runs an adapter's own command wants its editor, found or not.
    const defaults = (found.length > 0 ? found : editors.slice(0, 1)).map(({ id }) => id);
    const { text, exitCode } =
      command === 'install'
        ? runSetup(editors, installation, values.client ?? defaults, values['dry-run'] === true)
        : runUninstall(editors, installation, values.client ?? [], values.force === true && !values['dry-run']);
    console.log(text);
    process.exitCode = exitCode;
  } catch (error) {
    console.error((error as Error).message);
    process.exitCode = 1;
  }
}
