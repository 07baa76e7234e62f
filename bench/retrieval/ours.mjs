// Our answers, from the built library. The first question indexes the clone, and each later one refreshes it.
import { mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { analyze, LocalHost, openRepo, resultText } from '../../packages/core/dist/index.js';
import { checkOut, cloneInto } from './history.mjs';

/** Files are read off in the order of each answer. Bytes are what an MCP client receives. */
const TOOLS = {
  explore: {
    args: (question) => ({ question }),
    files: ({ symbols, dropped }) => ({ shown: symbols, listed: dropped.symbols }),
  },
  query: {
    args: (search_query) => ({ search_query }),
    files: ({ process_symbols, definitions }) => ({
      shown: [],
      listed: [...process_symbols, ...definitions].sort((a, b) => a.rank - b.rank),
    }),
  },
};

export async function ourAnswers(origin, questions, scratch) {
  process.env.GITNEXUS_HOME = mkdtempSync(join(scratch, 'home-'));
  const folder = cloneInto(scratch, origin);
  checkOut(folder, questions[0].parent);
  await analyze(folder);
  const host = new LocalHost();
  const repo = await openRepo(folder, { host });
  const answers = {};
  for (const { parent, subject } of questions) {
    checkOut(folder, parent);
    for (const [tool, { args, files }] of Object.entries(TOOLS)) {
      // On a busy machine a refresh can miss its deadline, and the answer would be about another commit.
      let answer;
      do answer = await repo[tool](args(subject));
      while (answer.staleness.status !== 'current');
      (answers[`GitNexus ${tool}`] ??= []).push({ ...files(answer), bytes: Buffer.byteLength(resultText(answer)) });
    }
  }
  host.close();
  return answers;
}
