import { encodeSnapshot, hashOfWord, readSnapshot, wordOf, wordsIn } from '@gitnexus/snapshot';
import fc from 'fast-check';
import { buildGraph } from '../engine/build-graph.js';
import { DeclKind } from '../facts/vocabulary.js';
import { LANGUAGES } from '../languages/registry.js';
import { CASES } from '../testing/cases.js';
import { inputOf } from '../testing/check-graph.js';
import { provenPlacesOf } from './unexplained.js';
import { unexplainedUsesOf } from './unexplained-uses.js';

const snapshotOf = async (files) => readSnapshot(encodeSnapshot(buildGraph(await inputOf(files))));

/** Runs `work` while each extractor loses references, imports and what it knows of variables' types. */
async function withDroppedFacts(drops: () => boolean, work) {
  const originals = LANGUAGES.map(({ extract }) => extract);
  LANGUAGES.forEach((language, at) => {
    language.extract = (root, facts, source, parseFragment) => {
      originals[at](root, facts, source, parseFragment);
      if (source.path.startsWith('<library>')) return;
      const { file } = facts;
      const lost = new Set([...new Set(file.refs.map(({ start }) => start))].filter(drops));
      file.refs = file.refs.filter(({ start }) => !lost.has(start));
      for (const decl of file.decls.filter(({ kind }) => kind !== DeclKind.Extension))
        if (drops()) Object.assign(decl, { supertypes: [], results: [], type: undefined });
      for (const binding of file.scopes.flatMap(({ bindings }) => [...(bindings?.values() ?? [])].flat()))
        if (drops()) Object.assign(binding, { type: undefined, value: undefined });
    };
  });
  try {
    return await work();
  } finally {
    LANGUAGES.forEach((language, at) => (language.extract = originals[at]));
  }
}

/** The lines on which a symbol's name is a proven use of it. */
function writtenUses(snapshot, symbol, files) {
  const word = wordOf(snapshot.node(symbol).name);
  // A line that declares the name is explained by that.
  const declarations = [snapshot.node(symbol).name, word, `${word}=`]
    .flatMap((name) => snapshot.findByName(name ?? ''))
    .map(snapshot.node);
  // So is a test's parameter, which also names a fixture.
  const asksForFixture = ({ isTest, signature = '' }) => isTest && wordsIn(signature).includes(word);
  return snapshot
    .incoming(symbol, ['CALLS', 'USES', 'ACCESSES'])
    .filter(({ confidence }) => confidence >= 0.95)
    .filter(({ from }) => !asksForFixture(snapshot.node(from)))
    .flatMap(({ from, lines }) => lines.map((line) => ({ path: snapshot.node(from).filePath, line })))
    .filter(({ path, line }) => wordsIn(files[path].split(/\r\n?|\n/)[line - 1]).includes(word))
    .filter(({ path, line }) => !declarations.some((node) => node.filePath === path && node.startLine === line))
    .map(({ path, line }) => `${line} ${path}`);
}

test('when an extractor loses facts, no other use goes unlisted', async () => {
  let listed = 0;
  const unlisted = [];
  for (const { files, path } of CASES) {
    // Each case has its own seed, so a new one leaves the others' draws as they are.
    const [first, ...rolls] = fc.sample(fc.noBias(fc.nat(99)), { seed: hashOfWord(path), numRuns: 500 });
    let at = 0;
    const drops = () => rolls[at++ % rolls.length] < [10, 30, 100][first % 3];
    const whole = await snapshotOf(files);
    const damaged = await withDroppedFacts(drops, () => snapshotOf(files));
    for (let symbol = 0; symbol < whole.nodeCount; symbol++) {
      const { id, label } = whole.node(symbol);
      const twin = damaged.findById(id);
      if (twin === undefined || label === 'File') continue;
      const doubts = unexplainedUsesOf(damaged, [twin]).doubts.map(({ filePath, line }) => `${line} ${filePath}`);
      const shown = new Set([...provenPlacesOf(damaged, twin), ...doubts]);
      for (const place of writtenUses(whole, symbol, files))
        if (!shown.has(place)) unlisted.push(`${path}: ${id} at ${place}`);
      listed += doubts.length;
    }
  }
  expect(unlisted).toEqual([]);
  expect(listed).toBeGreaterThan(200);
});
