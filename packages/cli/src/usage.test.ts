import { readFileSync } from 'node:fs';
import { Sandbox } from './testing/run-cli.js';

const empty = new Sandbox({ 'notes.txt': '' });

it('prints its version', async () => {
  const { version } = JSON.parse(readFileSync(new URL('../package.json', import.meta.url), 'utf8'));
  expect((await empty.run('--version')).stdout).toBe(`${version}\n`);
});

it.each([
  [[], 'gitnexus analyze [path]'],
  [['analyze', '--help'], '--max-file-size'],
  [['help', 'impact'], '--summary-only'],
])('gives help for %j', async (args, text) => {
  expect(await empty.run(...args)).toEqual({ code: 0, stdout: expect.stringContaining(text), stderr: '' });
});

it.each([
  [['analyse'], /Did you mean analyze/],
  [['analyze', '--forse'], /Unknown argument: forse\nSee `gitnexus analyze --help`/],
  [['analyze', '--workers', 'many'], /--workers takes a number.\nSee [^\n]*\n$/],
  [['analyze', 'no such folder'], /no such folder/],
  [['context', 'main'], /gitnexus analyze/],
  [['cypher', 'RETURN 1', '--params', '{a}'], /--params must be JSON/],
  [['export', '--format', 'xml'], /jsonl/],
])('refuses %j with one clear message', async (args, message) => {
  const { code, stdout, stderr } = await empty.run(...args);
  expect({ code, stdout }).toEqual({ code: 1, stdout: '' });
  expect(stderr).toMatch(message);
  expect(stderr).not.toMatch(/^\s+at /m);
});
