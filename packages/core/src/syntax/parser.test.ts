import { readFile } from 'node:fs/promises';
import { grammars } from '../../../../scripts/bundle.mjs';
import { SyntaxNode } from './node.js';
import { SourceParser } from './parser.js';

const parser = new SourceParser((grammar) => readFile(grammars().find(({ name }) => name === grammar).path));

it('gives UTF-16 offsets and 1-based lines, however long the text', async () => {
  const line = "é = f('😀')\r\n";
  const tree = await parser.parse('python', line.repeat(2000));
  const statements = new SyntaxNode(tree).children;
  expect(tree.hasErrors).toBe(false);
  expect(statements.map(({ text, line }) => [text, line])).toEqual(
    Array.from({ length: 2000 }, (_, row) => [line.trim(), row + 1]),
  );
});

it('copies a tree too deep to walk by recursion, from a heap that had to grow', async () => {
  const tree = await parser.parse('python', `${'['.repeat(100_000)}${']'.repeat(100_000)}`);
  expect(tree).toMatchObject({ depth: 100_003, hasErrors: false });
});
