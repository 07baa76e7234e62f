import { PAGE_FLAGS, textFlag } from '../flags.js';
import { columns, paragraphs, type Lines } from '../terminal/layout.js';
import { count, dim, number } from '../terminal/style.js';
import { toolCommand, type Answer } from '../tool-command.js';

const cellsOf = (row: string): string[] =>
  row
    .slice(2, -2)
    .split(' | ')
    .map((cell) => cell.replaceAll('\\|', '|'));

function show(answer: Answer<'cypher'>): Lines {
  if (Array.isArray(answer)) return 'No rows.';
  const [head, , ...rows] = answer.markdown.split('\n').map(cellsOf);
  const total = answer.pagination ? ` of ${number(answer.pagination.total)} (--limit, --offset)` : '';
  return paragraphs(columns(rows, head), dim(count(answer.row_count, 'row') + total));
}

function parseParams(text: string): Record<string, unknown> {
  try {
    return JSON.parse(text);
  } catch (cause) {
    throw new Error(`--params must be JSON, such as '{"name": "main"}'. ${(cause as Error).message}`, { cause });
  }
}

export default toolCommand('cypher', {
  flags: (parser) =>
    parser
      .positional('statement', { type: 'string', demandOption: true, describe: 'One read-only statement' })
      .options({ params: textFlag('A JSON object with the values of $names'), ...PAGE_FLAGS }),
  toArguments: ({ statement, params, limit, offset }) => ({
    statement,
    params: params === undefined ? undefined : parseParams(params),
    limit,
    offset,
  }),
  show,
});
