import type { ViewResult } from '@gitnexus/core/browser';
import { useMemo } from 'preact/hooks';
import type { Address } from '../address.js';
import { Canvas } from '../graph/canvas.js';
import { linkTo, setOptions } from '../navigation.js';
import { baseName } from '../parts/format.js';
import { FlowRow, Glyph, ItemRow, Section, whole } from '../parts/lists.js';
import { Caveats, Figures, Notice, Page, Pending, Risk, Segments } from '../parts/page.js';
import { useView } from '../session.js';
import { DepthLegend, treeScene } from './impact.js';

interface Site {
  name: string;
  filePath: string;
  line: number;
  reason?: string;
}

function Report({ report, indexed }: ViewResult<'changes'>) {
  const { summary } = report;
  const items = new Map(indexed.map((item) => [item.id, item]));
  const siteRow = ({ name, filePath, line, reason }: Site) => (
    <>
      <a
        class="row"
        href={items.has(`File:${filePath}`) ? linkTo('symbol', `File:${filePath}`, { line: String(line) }) : undefined}
      >
        <span class="name">{name}</span>
        <span class="aside">{`${baseName(filePath)}:${line}`}</span>
      </a>
      {reason && <p class="reason">{reason}</p>}
    </>
  );
  return (
    <>
      <header>
        <span class="corner">
          <Risk level={summary.risk_level} />
        </span>
        <p class="kicker">Git diff</p>
        <h1>Changes</h1>
        <Figures
          figures={{
            Files: summary.changed_files,
            Symbols: summary.changed_count,
            Broken: summary.broken_count,
            Tests: summary.test_count,
          }}
        />
        <p class="prose">{summary.risk_reasons.join('; ')}</p>
        <Caveats title="Not everything was compared" caveats={report.warnings} />
      </header>
      <Section title="Broken callers" list={whole(report.broken_callers, summary.broken_count)}>
        {siteRow}
      </Section>
      <Section title="Possibly broken" list={whole(report.possibly_broken, summary.possibly_broken_count)}>
        {siteRow}
      </Section>
      <Section title="Changed symbols" list={whole(report.changed_symbols, summary.changed_count)}>
        {({ id, name, type, change_type, changed }) => {
          const note = changed?.length ? changed.join(', ') : change_type;
          const item = items.get(id);
          return item ? (
            <ItemRow item={item} note={note} />
          ) : (
            <span class="row">
              <Glyph item={{ kind: type }} />
              <span class="name">{name}</span>
              <span class="aside">{note}</span>
            </span>
          );
        }}
      </Section>
      <Section title="Tests to run" list={whole(report.tests, summary.test_count)}>
        {siteRow}
      </Section>
      <Section title="Routes" list={whole(report.affected_routes, summary.route_count)}>
        {({ id, method, route }) => (
          <a class="row" href={linkTo('symbol', id)}>
            <span class="name">{`${method ?? ''} ${route}`}</span>
          </a>
        )}
      </Section>
      <Section title="Flows" list={whole(report.affected_processes, summary.affected_count)}>
        {({ name, changed_steps }) => <FlowRow name={name} step={changed_steps[0]?.step} />}
      </Section>
    </>
  );
}

export function ChangesPage({ subject, options: { base } }: Address) {
  const scope = base ? 'compare' : subject === 'staged' ? 'staged' : 'all';
  const view = useView('changes', { scope, base });
  const { data } = view;
  const scene = useMemo(() => data && data.tree.items.length > 0 && treeScene(data.tree), [data]);
  const controls = (
    <>
      <Segments
        chosen={scope}
        choices={[
          ['all', 'Uncommitted', linkTo('changes')],
          ['staged', 'Staged', linkTo('changes', 'staged')],
        ]}
      />
      <input
        class="field"
        aria-label="Compare with a branch, tag or commit"
        placeholder="Compare with a branch…"
        key={base}
        defaultValue={base}
        onChange={({ currentTarget }) => setOptions({ base: currentTarget.value.trim() })}
      />
    </>
  );
  return (
    <Page
      trail={[{ label: 'Changes' }]}
      controls={controls}
      panel={data && data.report.summary.changed_files > 0 && <Report {...data} />}
    >
      {!data ? (
        <Pending {...view} />
      ) : scene ? (
        <Canvas scene={scene}>
          <span class="key">
            <span class="dot depth-0" /> Changed
          </span>
          <DepthLegend titles={['Uses it', 'Two steps away']} />
        </Canvas>
      ) : (
        <Notice title="Nothing to draw">
          {data.report.summary.message ?? 'The changed symbols are no longer in the code.'}
        </Notice>
      )}
    </Page>
  );
}
