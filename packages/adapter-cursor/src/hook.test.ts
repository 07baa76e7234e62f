import { execFile, spawnSync } from 'node:child_process';
import { readFileSync, readdirSync, statSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import {
  BRIEF,
  READ,
  SEARCHED,
  builtHook,
  callHook,
  fixture,
  fixtureNames,
  itSurvivesBadInput,
} from '../../augment/src/testing/hook.js';
import { indexedProject } from '../../augment/src/testing/project.js';
import { handleEvent } from './index.js';

let project;
beforeAll(async () => void (project = await indexedProject()));
const sample = (name, conversation?) => project.payload(fixture('cursor', `cursor-${name}`), conversation);

const REPLIES = {
  'afterFileEdit-Write-documented': undefined,
  'beforeSubmitPrompt-none-documented': { continue: true },
  'postToolUse-Grep-documented-unconfirmed': { additional_context: SEARCHED },
  'postToolUse-Read-documented-unconfirmed': { additional_context: READ },
  'postToolUse-Shell-documented': { additional_context: SEARCHED },
  'postToolUse-Shell-windows-documented-unconfirmed': { additional_context: SEARCHED },
  'sessionEnd-none-documented': undefined,
  'sessionStart-none-documented': { additional_context: BRIEF },
};

it.each(fixtureNames('cursor').map((name) => name.replace('cursor-', '')))('answers %s', (name) => {
  expect(Object.keys(REPLIES)).toContain(name);
  expect(callHook('cursor', sample(name), project)).toEqual(REPLIES[name]);
});

itSurvivesBadInput('cursor', 'cursor-postToolUse-Shell-documented', () => project);

it.each([
  ['Grep', { query: 'validateUser' }, SEARCHED],
  ['Grep', { unheardOf: 'validateUser', mode: 'all' }, SEARCHED],
  ['Grep', '{"regex":"validateUser"}', SEARCHED],
  ['Read', { target_file: 'src/auth.ts' }, READ],
  ['Shell', { command: 'cat auth.ts', working_directory: 'src' }, READ],
])('takes %s with %j and no event name', (tool_name, tool_input, text) => {
  expect(handleEvent({ tool_name, tool_input, cwd: project.repo })).toEqual({ additional_context: text });
});

it('finds the indexed root of a workspace with several', () => {
  const event = { tool_name: 'Grep', tool_input: { pattern: 'validateUser' } };
  expect(handleEvent({ ...event, workspace_roots: [project.root, project.repo] })).toEqual({
    additional_context: SEARCHED,
  });
});

it("delivers a prompt's context with the next tool call, once", () => {
  const call = { conversation_id: 'queue', tool_name: 'Shell', tool_input: { command: 'ls' } };
  handleEvent(JSON.parse(sample('beforeSubmitPrompt-none-documented', 'queue')));
  expect([handleEvent(call), handleEvent(call)]).toEqual([{ additional_context: SEARCHED }, undefined]);
});

it('answers the same from cached bytecode, and replaces a cache that is cut short', () => {
  const folder = join(project.home, 'state/bytecode');
  const answer = () => callHook('cursor', sample('postToolUse-Shell-documented'), project);
  answer();
  const cache = join(folder, readdirSync(folder)[0]);
  truncateSync(cache, 1000);
  expect([answer(), answer()]).toEqual([{ additional_context: SEARCHED }, { additional_context: SEARCHED }]);
  expect(statSync(cache).size).toBeGreaterThan(1000);
});

it('says why it was silent when asked to', () => {
  const input = JSON.stringify({ tool_name: 'Grep', tool_input: { pattern: 'noSuchName' }, cwd: project.repo });
  const env = { ...project.env, GITNEXUS_DEBUG: '1' };
  const result = spawnSync(process.execPath, [builtHook('cursor')], { input, env, encoding: 'utf8' });
  expect(result).toMatchObject({ status: 0, stdout: '', stderr: expect.stringContaining('no symbol matches') });
});

it("answers a call once when Cursor runs both its own hook and Claude Code's, at the same moment", async () => {
  const input = sample('postToolUse-Shell-documented');
  const run = (adapter) =>
    new Promise((resolve) =>
      execFile(process.execPath, [builtHook(adapter)], { env: project.env }, (_, stdout) => resolve(stdout)).stdin.end(
        input,
      ),
    );
  const replies = await Promise.all(['cursor', 'claude', 'cursor', 'claude', 'claude', 'cursor'].map(run));
  expect(replies.filter(Boolean).map((reply) => JSON.parse(reply))).toEqual([{ additional_context: SEARCHED }]);
  expect(readdirSync(join(project.repo, '.gitnexus/.hook-locks'))).toEqual([]);

  const start = sample('sessionStart-none-documented');
  expect(['claude', 'cursor'].map((adapter) => callHook(adapter, start, project))).toEqual([
    { additional_context: BRIEF },
    undefined,
  ]);
});

it('installs alone into a project, as one executable script named by a relative path', () => {
  const { repo, env } = project;
  const bin = (...args) =>
    spawnSync(process.execPath, [join(builtHook('cursor'), '../../bin.js'), ...args], { cwd: join(repo, 'src'), env });
  expect(bin('install', '--project').status).toBe(0);
  const { version, hooks } = JSON.parse(readFileSync(join(repo, '.cursor/hooks.json'), 'utf8'));
  const command = 'node .cursor/hooks/gitnexus-cursor.cjs';
  expect([version, hooks.postToolUse]).toEqual([1, [{ matcher: 'Shell|Read|Grep', command, timeout: 10 }]]);
  expect(readdirSync(join(repo, '.cursor/hooks'))).toEqual(['gitnexus-cursor.cjs']);
  if (process.platform !== 'win32') expect(statSync(join(repo, command.slice(5))).mode & 0o100).toBe(0o100);

  const run = (name) => JSON.parse(spawnSync(command, { shell: true, cwd: repo, env, input: sample(name) }).stdout);
  expect(run('postToolUse-Shell-documented')).toEqual({ additional_context: SEARCHED });
  expect(run('sessionStart-none-documented')).toEqual({ additional_context: BRIEF });
  expect(bin('uninstall', '--project', '--force').status).toBe(0);
  expect(readdirSync(repo)).not.toContain('.cursor');
});
