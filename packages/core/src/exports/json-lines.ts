import type { Records } from './records.js';

export function* jsonLines(records: Records): Generator<string> {
  for (const node of records.nodes()) yield JSON.stringify({ node });
  for (const edge of records.edges()) yield JSON.stringify({ edge });
}
