import { mkdtempSync, readFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { tools } from '@gitnexus/core';
import { parse } from 'yaml';
import { writeFiles } from '../../augment/src/testing/project.js';
import { bundledSkills, bundledTriggers, copySkills, readSkills, readTriggerIndex, triggeredBy } from './index.js';

function folderWith(files) {
  const folder = mkdtempSync(join(tmpdir(), 'skills é '));
  writeFiles(folder, files);
  return folder;
}

describe.each(bundledSkills().map(({ name, files }) => [name, Buffer.from(files['SKILL.md']).toString()]))(
  '%s',
  (name, text) => {
    it('follows the Agent Skills layout, is short, and has trigger words', () => {
      expect(parse(text.split('---')[1])).toEqual({ name, description: expect.stringMatching(/^.{40,1024}$/) });
      expect(Buffer.byteLength(text)).toBeLessThan(3000);
      expect(bundledTriggers().map((trigger) => trigger.name)).toContain(name);
      // Gemini CLI escapes these in context.
      expect(text.replace(/`cypher\(.*/g, '')).not.toMatch(/[<>]/);
    });

    it('shows only calls that the real tools accept', () => {
      const calls = [...text.matchAll(/`(\w+)\(([^`]*)\)`/g)];
      expect(calls.length > 0).toBe(name !== 'gitnexus-cli');
      for (const [, toolName, json] of calls) {
        const tool = tools.find((each) => each.name === toolName);
        expect([toolName, tool?.input.safeParse(JSON.parse(json)).success]).toEqual([toolName, true]);
      }
    });
  },
);

it('reads flat skills and folders, and copies them without overwriting', () => {
  const source = folderWith({
    'a.md': 'A',
    'b/SKILL.md': 'B',
    'b/refs/x.md': 'X',
    'b.md': 'old',
    'README.md': '',
    'c/x.md': '',
  });
  const target = folderWith({ 'a/SKILL.md': 'mine' });
  expect(readSkills(source).map(({ name, files }) => [name, ...Object.keys(files)])).toEqual([
    ['a', 'SKILL.md'],
    ['b', 'SKILL.md', 'refs/x.md'],
  ]);
  expect(copySkills(readSkills(source), target)).toEqual(['b']);
  expect(['a/SKILL.md', 'b/refs/x.md'].map((path) => readFileSync(join(target, path), 'utf8'))).toEqual(['mine', 'X']);
});

it.each([
  '| [x](my%20skill/SKILL.md) | deploy, 部署、ship it |',
  '\uFEFF# Mine\r\n\r\nSkill | Words\r\n--|--\r\n[x](./my skill/SKILL.md) | `deploy`，部署 , "ship it",\r\n',
  '| # | Skill | About | Trigger words |\n|:--|--|--|--|\n| 1 | [x](<my skill/SKILL.md> "X") | a, b | deploy,部署,ship it |\n<!-- | 2 | [y](y.md) | c | d | -->',
])('reads the table %j', (table) => {
  const folder = folderWith({ 'INDEX.md': table });
  expect(readTriggerIndex(folder)).toEqual([
    { name: 'my skill', file: join(folder, 'my skill/SKILL.md'), words: ['deploy', '部署', 'ship it'] },
  ]);
});

it.each([
  ['Please DEPLOY.', 'deploy', true],
  ['redeploy the deployment', 'deploy', false],
  ['ship\n it', 'ship it', true],
  ['これをdeployして', 'deploy', true],
  ['请部署到生产', '部署', true],
  ['ﾃﾞﾌﾟﾛｲして', 'デプロイ', true],
  ['port it to c++ (today)', 'C++', true],
  ['сборками', 'сборка', false],
])('in %j, finds %j: %s', (prompt, word, isFound) => {
  expect(triggeredBy(prompt, [{ name: 'x', file: '', words: [word] }]).length > 0).toBe(isFound);
});
