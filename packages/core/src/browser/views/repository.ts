import * as z from 'zod';
import { defineRepoTool } from '../../tools/tool.js';
import { listed } from './items.js';

const MAX_ROWS = 500;

export const overview = defineRepoTool({
  name: 'overview',
  description: 'How much the index holds, what it left out, and what it can answer.',
  input: z.strictObject({}),
  run(_, { snapshot, runCypher, sources }) {
    const { languages, skipped, unsupported } = snapshot.coverage();
    const countOf = (...labels: Parameters<typeof snapshot.nodesWithLabel>[0][]) =>
      labels.reduce((sum, label) => sum + snapshot.nodesWithLabel(label).length, 0);
    return {
      files: countOf('File'),
      symbols: snapshot.nodeCount - countOf('File', 'Folder', 'Community', 'Process', 'BasicBlock'),
      areas: countOf('Community'),
      flows: countOf('Process'),
      routes: countOf('Route'),
      languages: Object.entries(languages)
        .map(([name, { files }]) => ({ name, files }))
        .sort((a, b) => b.files - a.files),
      skipped: listed(skipped, (file) => file),
      unsupported,
      hasDatabase: runCypher !== undefined,
      hasCheckout: sources !== undefined,
    };
  },
});

export const files = defineRepoTool({
  name: 'files',
  description: 'The indexed files.',
  input: z.strictObject({}),
  run: (_, { snapshot }) =>
    listed(snapshot.nodesWithLabel('File'), (file) => {
      const { id, filePath } = snapshot.node(file);
      return { id, filePath };
    }),
});

export const cypher = defineRepoTool({
  name: 'cypher',
  description: 'The rows of one read-only statement, and which of their texts are uids.',
  input: z.strictObject({ statement: z.string() }),
  async run({ statement }, { snapshot, runCypher }) {
    if (!runCypher) return { error: 'Cypher is not available here: this index has no database.' };
    const result = await runCypher(statement, {}, MAX_ROWS);
    if ('error' in result) return result;
    const ids = [...new Set(result.rows.flat())].filter((cell): cell is string => {
      const node = typeof cell === 'string' ? snapshot.findById(cell) : undefined;
      return node !== undefined && snapshot.file(snapshot.node(node).filePath) !== undefined;
    });
    return { ...result, ids };
  },
});
