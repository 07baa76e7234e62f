import { readFileSync, readdirSync } from 'node:fs';
import { check } from '../testing/check-graph.js';

// Each language keeps small programs under `cases/`, with model-labelled edges that they must and must not give.
const folder = new URL('.', import.meta.url);
const cases = readdirSync(folder, { recursive: true, encoding: 'utf8' })
  .map((path) => path.replaceAll('\\', '/'))
  .filter((path) => /\/cases\/.*\.json$/.test(path));

test.each(cases)('%s', async (path) => {
  const { files, expect: expected } = JSON.parse(readFileSync(new URL(path, folder), 'utf8'));
  await check(files, [...(expected.nodes ?? []), ...(expected.edges ?? [])], expected.noEdges);
});
