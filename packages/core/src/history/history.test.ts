import { readFileSync, writeFileSync } from 'node:fs';
import fc from 'fast-check';
import { analyze } from '../api/indexes.js';
import { openRepo } from '../api/open-repo.js';
import { LocalHost } from '../api/local-host.js';
import { gitIn, gitRepo, isolateEachTest, quickIndex, scratch, storeFiles, write } from '../store/testing/repos.js';
import { committedLines } from './committed-lines.js';
import { readHistory } from './git/cache.js';

isolateEachTest();

function commit(root, message, files = {}) {
  write(root, files);
  gitIn(root, 'add', '-A');
  gitIn(root, 'commit', '--allow-empty', '-m', message);
  return gitIn(root, 'rev-parse', 'HEAD').trim();
}

const ledger = (rounding, fee) =>
  `def settle(sum):\n    return round(sum, ${rounding})\n\ndef fee():\n    return ${fee}\n`;

test('the history holds what lies behind its tip, under present paths, and no message', async () => {
  const root = gitRepo({ 'a b.py': '1', 'c.py': 'c' });
  const first = commit(root, 'Mend the :pelican\n\n:100644 in a body', { 'a b.py': '2' });
  commit(root, 'Nothing');
  const moved = commit(root, 'Move', { 'a b.py': null, 'größe/a.py': '2', 'c.py': 'd' });
  const folder = scratch();
  const pathsAt = async (tip, deadline?) =>
    (await readHistory({ root, tip, folder, deadline })).history.map(({ paths }) => paths);

  expect(await pathsAt(moved, 0)).toEqual([]);
  expect(await pathsAt(moved)).toEqual([['c.py'], [], ['größe/a.py']]);
  expect(readFileSync(`${folder}/history.json`, 'utf8')).not.toContain('pelican');
  expect(await pathsAt(first, 0)).toEqual([['a b.py']]);
  writeFileSync(`${folder}/history.json`, '{"version":');
  expect(await pathsAt(first)).toEqual([['a b.py']]);
  expect((await readHistory({ root: scratch(), tip: first })).history).toEqual([]);
});

test('commit messages lead to code, and a symbol has its own last changes', async () => {
  const root = gitRepo({ 'ledger.py': ledger(0, 1), 'shop.py': 'def cart():\n    return "invoice"\n' });
  commit(root, 'Stop losing pennies on an invoice', { 'ledger.py': ledger(2, 1) });
  commit(root, 'Raise the fee, with BANK_TOKEN=hunter2', { 'ledger.py': ledger(2, 3) });
  write(root, { 'ledger.py': `def fresh():\n    pass\n\n${ledger(2, 3)}` });
  await quickIndex(root);
  const host = new LocalHost();
  const repo = await openRepo(root, { host });
  const subjects = async (name) => (await repo.context({ name })).history?.map(({ subject }) => subject);

  expect((await repo.explore({ question: 'losing pennies on invoices' })).symbols[0].filePath).toBe('ledger.py');
  expect(storeFiles(root, 'history.json')).toHaveLength(1);
  expect(await subjects('settle')).toEqual(['Stop losing pennies on an invoice']);
  expect(await subjects('fee')).toEqual(['Raise the fee, with BANK_TOKEN=…']);
  expect(await subjects('ledger.py')).toEqual([
    'Raise the fee, with BANK_TOKEN=…',
    'Stop losing pennies on an invoice',
  ]);
  expect(await subjects('fresh')).toBeUndefined();

  process.env.GITNEXUS_CONTENT_RETENTION = 'none';
  await analyze(root);
  expect(storeFiles(root, 'history.json')).toEqual([]);
  expect(await subjects('settle')).toBeUndefined();
  await repo.explore({ question: 'losing pennies on invoices' });
  expect(storeFiles(root, 'history.json')).toEqual([]);
  host.close();
});

test('lines are found in the committed text, whatever was put around them since', () => {
  const lines = (name) => fc.nat(5).map((count) => Array.from({ length: count }, (_, at) => `${name} ${at}`));
  fc.assert(
    fc.property(lines('above'), lines('own'), lines('new'), fc.constantFrom('\n', '\r\n'), (above, own, added, eol) => {
      const symbol = ['head', ...own, '}'];
      const committed = [...above, ...symbol, 'other', '}'].join('\n');
      const text = [...added, ...above, ...symbol, 'later', 'other', '}'].join(eol);
      const startLine = added.length + above.length + 1;
      expect(committedLines({ text, startLine, endLine: startLine + symbol.length - 1 }, committed)).toEqual([
        above.length + 1,
        above.length + symbol.length,
      ]);
    }),
    { seed: 19 },
  );
});
