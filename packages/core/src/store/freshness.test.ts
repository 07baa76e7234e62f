import { join } from 'node:path';
import { acquireLock } from '@gitnexus/lock';
import { graphOfSnapshot } from '@gitnexus/snapshot';
import { locateIndex } from '@gitnexus/snapshot/disk';
import fc from 'fast-check';
import { clean, commitStaleness, findRepository, listRepositories, refreshAfterEdit, status, watch } from './index.js';
import {
  commit,
  functionsIn,
  gitIn,
  gitRepo,
  isolateEachTest,
  open,
  quickIndex,
  scratch,
  storeFiles,
  write,
} from './testing/repos.js';

const defines = (name) => `def ${name}(): pass\n`;

async function indexed(files = { 'a.py': defines('one') }, options = {}) {
  const root = gitRepo(files);
  await quickIndex(root, options);
  return root;
}

isolateEachTest();

test('an answer reflects edits, new and deleted files, ignore files and branch switches', async () => {
  const root = await indexed();
  const index = open(root);
  const after = async (files) => {
    write(root, files);
    return functionsIn(await index.view());
  };
  const first = await index.view();
  expect(await after({ 'a.py': defines('two') })).toEqual(['two']);
  expect(await after({ 'deep/er/b.py': defines('three') })).toEqual(['three', 'two']);
  expect(await after({ '.gitignore': 'deep' })).toEqual(['two']);
  expect(await after({ '.gitignore': '', 'a.py': null })).toEqual(['three']);
  expect([functionsIn(first), first.readSource('a.py')]).toEqual([['one'], undefined]);

  const { generation } = (await index.view()).meta;
  gitIn(root, 'checkout', '-b', 'topic');
  const lastCommit = commit(root);
  expect(await index.view()).toMatchObject({
    meta: { generation },
    staleness: { status: 'current', branch: 'topic', lastCommit },
  });
  expect(listRepositories()).toMatchObject([{ branch: 'topic', lastCommit }]);
  gitIn(root, 'checkout', 'main');
  const back = await index.view();
  expect([functionsIn(back), back.readSource('a.py'), back.staleness.branch]).toEqual([
    ['one'],
    defines('one'),
    'main',
  ]);
  expect(storeFiles(root, '.lbug')).toEqual([]);
  expect([await back.databaseFile()]).toEqual(storeFiles(root, '.lbug'));
});

test('a tracked file stays when a new ignore file names it, and after further files come', async () => {
  const root = await indexed({ 'lib/a.py': defines('one') });
  const index = open(root);
  write(root, { 'lib/.gitignore': '*.py', 'lib/b.py': defines('two') });
  expect(functionsIn(await index.view())).toEqual(['one']);
  write(root, { 'c.py': defines('three') });
  expect(functionsIn(await open(root).view())).toEqual(['one', 'three']);
  gitIn(root, 'add', '--force', 'lib/b.py');
  expect(functionsIn(await index.view())).toEqual(['one', 'three', 'two']);
});

test('without a refresh, staleness tells the truth in all four states', async () => {
  const root = await indexed();
  process.env.GITNEXUS_AUTO_REFRESH = '0';
  const index = open(root);
  const staleness = async () => (await index.view()).staleness;
  const lastCommit = gitIn(root, 'rev-parse', 'HEAD');
  expect(await staleness()).toEqual({
    status: 'current',
    branch: 'main',
    lastCommit,
    indexedAt: expect.any(String),
    measuredAgainst: 'HEAD',
  });
  write(root, { 'b.py': defines('two') });
  expect(await staleness()).toMatchObject({ status: 'behind', commitsBehind: 0, pendingFiles: ['b.py'] });
  commit(root);
  const head = commit(root);
  expect(await staleness()).toMatchObject({
    status: 'behind',
    commitsBehind: 2,
    lastCommit,
    hint: expect.stringMatching(/^⚠️ .*2 commits.*analyze/),
  });
  expect(await status(root)).toMatchObject({ status: 'behind', contentDrift: true, current: { commit: head } });
  expect(await commitStaleness(findRepository(root))).toMatchObject({ commitsBehind: 2 });
  await quickIndex(root);
  gitIn(root, 'commit', '--amend', '--allow-empty', '-m', 'Other');
  expect(await staleness()).toMatchObject({ status: 'diverged' });
  expect(await staleness()).not.toHaveProperty('commitsBehind');
  await quickIndex(root, { skipGit: true });
  expect(await staleness()).toEqual({
    status: 'unknown',
    lastCommit: '',
    indexedAt: expect.any(String),
    measuredAgainst: 'HEAD',
  });
});

test('past the deadline, or when a refresh fails, the last generation answers and says so', async () => {
  const root = await indexed();
  const index = open(root);
  const writer = await acquireLock(join(root, '.gitnexus/store/locks/writer'));
  write(root, { 'a.py': defines('two') });
  const late = await index.view({ deadlineMs: 50 });
  expect([functionsIn(late), late.staleness.pendingFiles]).toEqual([['one'], ['a.py']]);
  writer.release();
  expect(functionsIn(await index.view())).toEqual(['two']);
  write(root, { '.gitnexusrc': '{"nope": 1}' });
  expect((await index.view()).staleness).toMatchObject({
    status: 'behind',
    hint: expect.stringContaining('unknown key "nope"'),
  });
});

test('a linked worktree answers for itself, starting from the facts of its main checkout', async () => {
  const root = await indexed({ 'a.py': defines('one'), 'b.py': defines('shared') });
  const [tree, other] = [join(scratch(), 'tree'), join(root, 'other')];
  for (const path of [tree, other]) gitIn(root, 'worktree', 'add', path);
  write(tree, { 'a.py': defines('mine') });
  expect(locateIndex(tree)).toMatchObject({ repoPath: root, worktreePath: tree });
  expect((await open(tree).view({ refresh: false })).staleness.pendingFiles).toEqual(['a.py']);
  const view = await open(tree).view();
  expect([functionsIn(view), view.staleness.branch]).toEqual([['mine', 'shared'], 'tree']);
  expect(locateIndex(tree).repoPath).toBe(tree);
  expect(functionsIn(await open(root).view())).toEqual(['one', 'shared']);
  expect(listRepositories()).toHaveLength(1);
  expect(await quickIndex(other)).toMatchObject({ name: 'other', parsedFiles: 0, cachedFiles: 2 });
});

test('a pinned branch is indexed without a checkout, and follows its tip', async () => {
  const root = await indexed({ 'a.py': defines('one'), 'b.py': '' });
  const commitOnTopic = (files) => {
    gitIn(root, 'checkout', 'topic/é');
    commit(root, files);
    gitIn(root, 'checkout', 'main');
  };
  gitIn(root, 'branch', 'topic/é');
  commitOnTopic({ 'a.py': defines('two') });
  await expect(open(root, { branch: 'topic/é' }).view()).rejects.toThrow('is not indexed (indexed: main)');
  await expect(quickIndex(root, { branch: '--help' })).rejects.toThrow('has no git branch');
  expect(await quickIndex(root, { branch: 'topic/é', workers: 2 })).toMatchObject({ parsedFiles: 1, cachedFiles: 1 });

  const pinned = open(root, { branch: 'topic/é' });
  expect((await pinned.view()).readSource('a.py')).toBe(defines('two'));
  commitOnTopic({ 'a.py': defines('three') });
  expect(functionsIn(await pinned.view())).toEqual(['three']);
  expect(functionsIn(await open(root, { branch: 'main' }).view())).toEqual(['one']);
  expect(listRepositories()).toMatchObject([{ branch: 'main', branches: [{ branch: 'topic/é' }] }]);
  await clean(root, { branch: 'topic/é' });
  expect(listRepositories()[0]).not.toHaveProperty('branches');
});

test('a burst of refreshes after edits makes one generation', async () => {
  const root = await indexed();
  await Promise.all(
    ['b', 'c', 'd'].map((name) => refreshAfterEdit(write(root, { [`${name}.py`]: defines(name) }), { debounceMs: 20 })),
  );
  const view = await open(root).view({ refresh: false });
  expect([functionsIn(view), view.staleness.status]).toEqual([['b', 'c', 'd', 'one'], 'current']);
});

test('watch indexes each change', async () => {
  const root = write(scratch(), { 'a.py': defines('one') });
  let onChange = () => {};
  const watcher = await watch(root, { debounceMs: 10, onResult: (result) => onChange(result) });
  for (const files of [2, 3]) {
    const changed = new Promise((resolve) => (onChange = resolve));
    write(root, { [`new${files}/a.py`]: defines('more') });
    expect(await changed).toMatchObject({ parsedFiles: 1, meta: { stats: { files } } });
  }
  await watcher.close();
});

test('after any edits, moves and deletions, the refreshed graph equals a full one from several threads', async () => {
  const name = fc.constantFrom('a', 'b', 'c');
  const path = fc
    .tuple(fc.constantFrom('', 'lib/'), name, fc.constantFrom('.ts', '.py'))
    .map((parts) => parts.join(''));
  const sourceFor = (file, [own, from, used]) =>
    file.endsWith('.py')
      ? `from ${from} import ${used} as used\nclass K${own}:\n  def run(self): used()\ndef ${own}(): K${own}().run()\n`
      : `import { ${used} as used } from '@/${from}';\nexport * from './${used}';\nexport function ${own}() { return used(); }\n`;
  const manifest = (folder) => JSON.stringify({ compilerOptions: { paths: { '@/*': [`./${folder}*`] } } });
  const step = fc.oneof(
    {
      weight: 4,
      arbitrary: fc
        .tuple(path, fc.tuple(name, name, name))
        .map(([file, names]) => ({ write: { [file]: sourceFor(file, names) } })),
    },
    fc
      .constantFrom(
        { 'tsconfig.json': manifest('') },
        { 'tsconfig.json': manifest('lib/') },
        { '.gitignore': 'lib' },
        { '.gitignore': '' },
      )
      .map((files) => ({ write: files })),
    fc.record({ take: fc.nat(), moveTo: fc.option(path, { freq: 2 }) }),
  );

  const root = write(scratch(), { 'tsconfig.json': manifest('') });
  await quickIndex(root);
  const index = open(root);
  const files = { 'tsconfig.json': manifest('') };
  let calls = 0;
  for (const [round, steps] of fc
    .sample(fc.array(step, { minLength: 2, maxLength: 5 }), { seed: 11, numRuns: 16 })
    .entries()) {
    for (const { write: written, take, moveTo } of steps) {
      const taken = Object.keys(files)[take % Object.keys(files).length];
      const change = written ?? (taken ? { [taken]: null, ...(moveTo && { [moveTo]: files[taken] }) } : {});
      write(root, change);
      for (const [file, text] of Object.entries(change)) {
        if (text === null) delete files[file];
        else files[file] = text;
      }
    }
    const copy = write(scratch(), files);
    await quickIndex(copy, { workers: round % 8 === 7 ? 3 : 1 });
    const full = graphOfSnapshot((await open(copy).view()).snapshot);
    expect(JSON.stringify(graphOfSnapshot((await index.view()).snapshot))).toBe(JSON.stringify(full));
    calls += full.edges.positionsOf(({ type }) => type === 'CALLS').length;
  }
  expect(calls).toBeGreaterThan(30);
});
