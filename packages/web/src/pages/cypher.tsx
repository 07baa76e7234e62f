import type { ViewResult } from '@gitnexus/core/browser';
import { Play } from 'lucide-preact';
import { useEffect, useState } from 'preact/hooks';
import type { Address } from '../address.js';
import { go, linkTo } from '../navigation.js';
import { counted, number } from '../parts/format.js';
import { Page, Pending, Problem } from '../parts/page.js';
import { useView } from '../session.js';

const EXAMPLES = {
  'Most called functions': `MATCH (caller)-[:CodeRelation {type: 'CALLS'}]->(f:Function)
RETURN f.id AS function, count(caller) AS callers
ORDER BY callers DESC, function LIMIT 20`,
  'Longest methods': `MATCH (m:Method)
RETURN m.id AS method, m.endLine - m.startLine + 1 AS lines
ORDER BY lines DESC, method LIMIT 20`,
  'Most imported files': `MATCH (user:File)-[:CodeRelation {type: 'IMPORTS'}]->(f:File)
RETURN f.id AS file, count(user) AS importers
ORDER BY importers DESC, file LIMIT 20`,
};

function Rows({ columns, rows, totalRows, ids }: ViewResult<'cypher'>) {
  const linked = new Set<unknown>(ids);
  const cellOf = (value: unknown) => {
    const text = typeof value === 'string' ? value : value === null ? '' : JSON.stringify(value);
    return linked.has(value) ? <a href={linkTo('symbol', text)}>{text}</a> : text;
  };
  return (
    <>
      <p class="remainder">
        {rows.length < totalRows && `The first ${number(rows.length)} of `}
        {counted(totalRows, 'row')}
      </p>
      <table class="results">
        <thead>
          <tr>
            {columns.map((column) => (
              <th>{column}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr>
              {row.map((value) => (
                <td>{cellOf(value)}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </>
  );
}

function Console({ statement }: { statement?: string }) {
  const [draft, setDraft] = useState(statement ?? EXAMPLES['Most called functions']);
  useEffect(() => void (statement && setDraft(statement)), [statement]);
  const { data, error, isLoading } = useView('cypher', statement ? { statement } : undefined);
  const run = () => go(linkTo('cypher', '', { statement: draft }));
  return (
    <div class="sheet">
      <textarea
        class="field editor"
        aria-label="Cypher statement"
        spellcheck={false}
        rows={5}
        value={draft}
        onInput={({ currentTarget }) => setDraft(currentTarget.value)}
        onKeyDown={({ key, ctrlKey, metaKey }) => key === 'Enter' && (ctrlKey || metaKey) && run()}
      />
      <div class="actions">
        <button class="button primary" onClick={run} title="Ctrl+Enter">
          <Play size={14} /> Run
        </button>
        {Object.entries(EXAMPLES).map(([title, example]) => (
          <a class="button quiet" href={linkTo('cypher', '', { statement: example })}>
            {title}
          </a>
        ))}
      </div>
      {isLoading ? <Pending isLoading /> : error ? <Problem>{error}</Problem> : data && <Rows {...data} />}
    </div>
  );
}

export function CypherPage({ options }: Address) {
  return (
    <Page trail={[{ label: 'Cypher' }]}>
      <Console statement={options.statement} />
    </Page>
  );
}
