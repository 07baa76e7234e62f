import { existsSync } from 'node:fs';
import { join } from 'node:path';
import {
  MACHINE_PATH_NOTE,
  findOnPath,
  groupedHook,
  hookScript,
  jsonSteps,
  serverEntries,
  skillSteps,
  type Editor,
  type Installation,
  type JsonEntry,
} from '@gitnexus/editor-config';

const GEMINI_TOOLS = '^(grep_search|glob|read_file|run_shell_command|replace|write_file)$';
/** Gemini CLI counts in milliseconds. */
const GEMINI_TIMEOUT = 10_000;
const ANTIGRAVITY_TOOLS =
  'grep_search|find_by_name|view_file|run_command|write_to_file|replace_file_content|multi_replace_file_content';

const notes = ({ project }: Installation): string[] => (project ? [MACHINE_PATH_NOTE] : []);
const geminiHome = ({ env, home }: Installation): string => env.GEMINI_CLI_HOME || home;

const hasAntigravityFolder = ({ home }: Installation): boolean =>
  ['antigravity', 'antigravity-cli', 'config'].some((name) => existsSync(join(home, '.gemini', name)));

export const antigravity: Editor = {
  id: 'antigravity',
  title: 'Antigravity',
  isInstalled: (installation) => hasAntigravityFolder(installation) || findOnPath('agy', installation) !== undefined,

  plan(installation) {
    const { project, home } = installation;
    const folder = project ? join(project, '.agents') : join(home, '.gemini', 'config');
    const { steps, command, marker } = hookScript(installation, 'antigravity');
    const on = (event: string, matcher?: string): JsonEntry => {
      const handler = { command: `${command} ${event}`, timeout: 10 };
      return {
        kind: 'hook',
        path: ['gitnexus', event],
        value: matcher ? { matcher, hooks: [handler] } : handler,
        marker,
      };
    };
    return [
      ...steps,
      ...jsonSteps(join(folder, 'hooks.json'), [
        on('PostToolUse', ANTIGRAVITY_TOOLS),
        on('PreInvocation'),
        on('SessionStart'),
        on('Stop'),
      ]),
      ...jsonSteps(join(folder, 'mcp_config.json'), serverEntries(installation)),
      ...skillSteps(installation, join(folder, 'skills')),
    ];
  },
  notes,

  sampleCall({ pattern, folder, conversation }) {
    const common = { conversationId: conversation, workspacePaths: [folder] };
    return [
      { event: 'PostToolUse', payload: { ...common, toolCall: { name: 'grep_search', args: { Query: pattern } } } },
      { event: 'PreInvocation', payload: common },
    ];
  },
};

export const gemini: Editor = {
  id: 'gemini',
  title: 'Gemini CLI',
  isInstalled(installation) {
    const folder = join(geminiHome(installation), '.gemini');
    // Antigravity keeps its files in the same folder.
    const sign = hasAntigravityFolder(installation) ? join(folder, 'settings.json') : folder;
    return existsSync(sign) || findOnPath('gemini', installation) !== undefined;
  },

  plan(installation) {
    const root = installation.project ?? geminiHome(installation);
    const hook = hookScript(installation, 'antigravity');
    return [
      ...hook.steps,
      ...jsonSteps(join(root, '.gemini', 'settings.json'), [
        groupedHook(hook, 'AfterTool', GEMINI_TIMEOUT, GEMINI_TOOLS),
        ...['SessionStart', 'BeforeAgent', 'SessionEnd'].map((event) => groupedHook(hook, event, GEMINI_TIMEOUT)),
        ...serverEntries(installation),
      ]),
      ...skillSteps(installation, join(root, '.agents', 'skills')),
    ];
  },
  notes,

  sampleCall: ({ pattern, folder, conversation }) => [
    {
      event: 'AfterTool',
      payload: {
        hook_event_name: 'AfterTool',
        session_id: conversation,
        cwd: folder,
        tool_name: 'grep_search',
        tool_input: { pattern },
      },
    },
  ],
};
