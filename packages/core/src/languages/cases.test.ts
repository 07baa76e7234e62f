import { CASES } from '../testing/cases.js';
import { check } from '../testing/check-graph.js';

test.each(CASES)('$path', async ({ files, expect: expected }) => {
  await check(files, [...(expected.nodes ?? []), ...(expected.edges ?? [])], expected.noEdges);
});
