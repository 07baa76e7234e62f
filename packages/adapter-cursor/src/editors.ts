import { existsSync } from 'node:fs';
import { join } from 'node:path';
import {
  findOnPath,
  hookScript,
  jsonSteps,
  serverEntries,
  skillSteps,
  type Editor,
  type JsonEntry,
} from '@gitnexus/editor-config';

export const cursor: Editor = {
  id: 'cursor',
  title: 'Cursor',
  isInstalled: (installation) =>
    existsSync(join(installation.home, '.cursor')) || findOnPath('cursor', installation) !== undefined,

  plan(installation) {
    const folder = join(installation.project ?? installation.home, '.cursor');
    // A project's hooks run from its root, so a relative path works for the whole team.
    const hook = hookScript(installation, 'cursor', { folder: '.cursor/hooks', command: (path) => `node ${path}` });
    const on = (event: string, matcher?: string): JsonEntry => ({
      kind: 'hook',
      path: ['hooks', event],
      value: { ...(matcher && { matcher }), command: hook.command, timeout: 10 },
      marker: hook.marker,
    });
    return [
      ...hook.steps,
      ...jsonSteps(join(folder, 'hooks.json'), [
        { kind: 'required', path: ['version'], value: 1 },
        on('postToolUse', 'Shell|Read|Grep'),
        on('afterFileEdit'),
        on('sessionStart'),
        on('beforeSubmitPrompt'),
        on('sessionEnd'),
      ]),
      ...jsonSteps(join(folder, 'mcp.json'), serverEntries(installation, { type: 'stdio' })),
      ...skillSteps(installation, join(folder, 'skills')),
    ];
  },

  sampleCall: ({ pattern, folder, conversation }) => [
    {
      event: 'postToolUse',
      payload: {
        hook_event_name: 'postToolUse',
        conversation_id: conversation,
        workspace_roots: [folder],
        tool_name: 'Grep',
        tool_input: { pattern },
      },
    },
  ],
};
