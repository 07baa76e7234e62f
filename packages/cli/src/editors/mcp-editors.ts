// The editors that get the MCP server and the skills, but no hooks.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  findOnPath,
  jsonSteps,
  serverEntries,
  skillSteps,
  type Editor,
  type Installation,
  type JsonEntry,
} from '@gitnexus/editor-config';
import { parse } from 'jsonc-parser';

/** The first that exists, else the first. */
const existing = (first: string, ...others: string[]): string => [first, ...others].find(existsSync) ?? first;

const isFound = (installation: Installation, program: string, ...folders: string[]): boolean =>
  folders.some(existsSync) || findOnPath(program, installation) !== undefined;

const opencodeFolder = ({ env, home }: Installation) => join(env.XDG_CONFIG_HOME || join(home, '.config'), 'opencode');

/** OpenCode 2 keeps servers one level deeper than OpenCode 1. */
function opencodeServerPath(file: string): string[] {
  try {
    const { mcp } = parse(readFileSync(file, 'utf8')) as { mcp?: { servers?: { type?: unknown } } };
    if (mcp?.servers && typeof mcp.servers.type !== 'string') return ['mcp', 'servers', 'gitnexus'];
  } catch {
    // A missing file is created, and an unreadable one is reported when it is edited.
  }
  return ['mcp', 'gitnexus'];
}

export const opencode: Editor = {
  id: 'opencode',
  title: 'OpenCode',
  isInstalled: (installation) => isFound(installation, 'opencode', opencodeFolder(installation)),
  plan(installation) {
    const { project, mcp } = installation;
    const folder = project ?? opencodeFolder(installation);
    const file = existing(join(folder, 'opencode.json'), join(folder, 'opencode.jsonc'));
    const value = mcp && {
      type: 'local',
      command: [mcp.command, ...mcp.args],
      ...(mcp.env && { environment: mcp.env }),
    };
    const entries: JsonEntry[] = value ? [{ kind: 'server', path: opencodeServerPath(file), value }] : [];
    return [
      ...jsonSteps(file, entries),
      ...skillSteps(installation, join(folder, project ? '.opencode' : '', 'skills')),
    ];
  },
};

const windsurfFolder = ({ home }: Installation) => join(home, '.codeium', 'windsurf');

export const windsurf: Editor = {
  id: 'windsurf',
  title: 'Windsurf',
  isInstalled: (installation) => isFound(installation, 'windsurf', windsurfFolder(installation)),
  plan(installation) {
    if (installation.project) return skillSteps(installation, join(installation.project, '.windsurf', 'skills'));
    return [
      ...jsonSteps(join(windsurfFolder(installation), 'mcp_config.json'), serverEntries(installation)),
      ...skillSteps(installation, join(windsurfFolder(installation), 'skills')),
    ];
  },
  notes: ({ project }) =>
    project ? ['Windsurf has no MCP file in a project: run `gitnexus setup -c windsurf` too.'] : [],
};

const copilotFolder = ({ env, home }: Installation) => env.COPILOT_HOME || join(home, '.copilot');

export const vscode: Editor = {
  id: 'vscode',
  title: 'VS Code Copilot',
  isInstalled: (installation) =>
    isFound(installation, 'code', copilotFolder(installation), join(installation.home, '.vscode')),
  plan(installation) {
    const { project } = installation;
    const folder = project ? join(project, '.github') : copilotFolder(installation);
    return [
      ...jsonSteps(project ? join(project, '.mcp.json') : join(folder, 'mcp-config.json'), serverEntries(installation)),
      ...skillSteps(installation, join(folder, 'skills')),
    ];
  },
};

export const codebuddy: Editor = {
  id: 'codebuddy',
  title: 'CodeBuddy',
  isInstalled: (installation) => isFound(installation, 'codebuddy', join(installation.home, '.codebuddy')),
  plan(installation) {
    const { project, home } = installation;
    const folder = join(project ?? home, '.codebuddy');
    // It reads only the first of these, so a new first one would hide the user's servers.
    const file = project
      ? join(project, '.mcp.json')
      : existing(join(folder, '.mcp.json'), join(folder, 'mcp.json'), join(home, '.codebuddy.json'));
    return [
      ...jsonSteps(file, serverEntries(installation, { type: 'stdio' })),
      ...skillSteps(installation, join(folder, 'skills')),
    ];
  },
};

export const qoder: Editor = {
  id: 'qoder',
  title: 'Qoder',
  isInstalled: (installation) => isFound(installation, 'qodercli', join(installation.home, '.qoder')),
  plan(installation) {
    const { project, home } = installation;
    const folder = join(project ?? home, '.qoder');
    return [
      ...jsonSteps(project ? join(project, '.mcp.json') : join(folder, 'settings.json'), serverEntries(installation)),
      ...skillSteps(installation, join(folder, 'skills')),
    ];
  },
};
