// What `doctor` says about editors. It runs only commands that are exactly those that setup writes.
import { existsSync, readFileSync } from 'node:fs';
import { asObject, readHookSettings, texts } from '@gitnexus/augment';
import { readRegistrations, type Editor, type Installation, type McpLaunch, type Step } from '@gitnexus/editor-config';
import { readTriggerIndex } from '@gitnexus/skills';
import { check, type Check } from '../doctor/check.js';
import { probeGuard } from '../guard/probe.js';
import { cliInstallation } from './installation.js';
import { findSampleSearch, probeHook, probeServer, type SampleSearch } from './probes.js';
import { EDITORS } from './registry.js';

interface Probes {
  sample: SampleSearch | undefined;
  /** Most editors start the same server, which is then tried once. */
  servers: Map<string, Promise<string>>;
}

type Registration = ReturnType<typeof readRegistrations>[number];

const commandOf = (handler: unknown): string[] => texts(asObject(handler).command, asObject(handler).args);
const isAsPlanned = ({ value, planned }: Registration) => commandOf(value).join('\0') === commandOf(planned).join('\0');
const setupAdvice = ({ id }: Editor, { project }: Installation) =>
  `Run \`gitnexus setup -c ${id}${project ? ' --project' : ''}\`.`;

async function hookCheck(
  editor: Editor,
  installation: Installation,
  steps: Step[],
  file: string,
  hooks: Registration[],
  { sample }: Probes,
): Promise<Omit<Check, 'name'>> {
  const advice = setupAdvice(editor, installation);
  const odd = hooks.find((hook) => !isAsPlanned(hook));
  if (odd)
    return { status: 'warn', detail: `${odd.key} in ${file} is ${odd.value ? 'changed' : 'missing'}. ${advice}` };
  for (const step of steps) {
    if (step.kind !== 'script') continue;
    if (!existsSync(step.path)) return { status: 'fail', detail: `${step.path} is missing. ${advice}` };
    // In a project, such a script may also be anyone's.
    if (!readFileSync(step.path).equals(step.content))
      return { status: 'warn', detail: `${step.path} is not this version's hook. ${advice}` };
  }
  const command = (event: string) => commandOf(hooks.find(({ key }) => key === event)?.value).join(' ');
  return check('', () => probeHook(editor, command, file, installation.project, sample));
}

async function serverCheck(
  editor: Editor,
  installation: Installation,
  file: string,
  server: Registration,
  { servers }: Probes,
): Promise<Omit<Check, 'name'>> {
  if (!installation.mcp || !isAsPlanned(server)) {
    const detail = `${file} starts \`${commandOf(server.value).join(' ')}\`, which was not tried.`;
    return { status: 'warn', detail: `${detail} ${setupAdvice(editor, installation)}` };
  }
  const launch: McpLaunch = installation.mcp;
  const probe = servers.get(launch.command) ?? probeServer(launch);
  servers.set(launch.command, probe);
  return check('', () => probe);
}

async function checksOf(editor: Editor, installation: Installation, probes: Probes): Promise<Check[]> {
  const title = editor.title + (installation.project ? ' (project)' : '');
  const steps = editor.plan(installation);
  const checks: Check[] = [];
  for (const step of steps) {
    if (step.kind !== 'json' && step.kind !== 'toml') continue;
    let registrations: Registration[];
    try {
      registrations = readRegistrations(step);
    } catch (error) {
      checks.push({ name: title, status: 'warn', detail: `Cannot read ${step.path}: ${(error as Error).message}.` });
      continue;
    }
    const hooks = registrations.filter(({ kind }) => kind === 'hook');
    const server = registrations.find(({ kind, value }) => kind === 'server' && value);
    if (hooks.some(({ value }) => value)) {
      const hook = {
        ...(await hookCheck(editor, installation, steps, step.path, hooks, probes)),
        name: `${title} hook`,
      };
      checks.push(hook);
      const guarding = hooks.flatMap(({ value }) => commandOf(value)).find((command) => command.includes(' --guard='));
      const cwd = installation.project ?? installation.home;
      if (guarding && hook.status === 'ok')
        checks.push(await check(`${title} guard`, () => probeGuard(editor, guarding, cwd)));
    }
    if (server)
      checks.push({ ...(await serverCheck(editor, installation, step.path, server, probes)), name: `${title} MCP` });
  }
  return checks;
}

function settingsChecks(): Promise<Check>[] {
  const { file, problem, knowledge, hooks } = readHookSettings();
  if (!existsSync(file)) return [];
  const probe = () => {
    if (problem) throw new Error(problem);
    const { folder } = knowledge;
    if (!folder) return `${file} is valid`;
    if (!existsSync(folder) && !hooks.PostRun.enabled)
      throw new Error(`The knowledge folder ${folder} does not exist.`);
    const skills = existsSync(`${folder}/INDEX.md`) ? readTriggerIndex(folder) : [];
    const lost = skills.find((skill) => !existsSync(skill.file));
    if (lost) throw new Error(`INDEX.md links to ${lost.file}, which does not exist.`);
    return `${file} is valid; ${folder} lists ${skills.length} skills`;
  };
  return [check('Hook settings', probe)];
}

export async function editorChecks(): Promise<Check[]> {
  const [user, project] = [cliInstallation(), cliInstallation(true)];
  const probes: Probes = { sample: findSampleSearch(), servers: new Map() };
  const checks: Check[] = [];
  for (const installation of project.project === user.home ? [user] : [user, project])
    for (const editor of EDITORS) checks.push(...(await checksOf(editor, installation, probes)));
  if (checks.length === 0)
    checks.push({ name: 'Editors', status: 'warn', detail: 'None is set up. Run `gitnexus setup`.' });
  return [...checks, ...(await Promise.all(settingsChecks()))];
}
