import type { CommandModule } from 'yargs';
import { lazyCommand } from '../command.js';

export const editorCommands: CommandModule[] = [
  lazyCommand('setup', 'Install the MCP server, skills and hooks in your editors', () => import('./setup.js')),
  lazyCommand('uninstall', 'Take back what setup installed', () => import('./uninstall.js')),
  lazyCommand('augment [pattern..]', 'Print the graph context for a search, on stderr', () => import('./augment.js')),
  lazyCommand('hook <action> <event>', 'Run a lifecycle hook: hook run PreRun', () => import('./hook.js')),
  lazyCommand('guard', false, () => import('../guard/command.js')),
];
