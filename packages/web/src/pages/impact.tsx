import type { ViewResult } from '@gitnexus/core/browser';
import { useMemo } from 'preact/hooks';
import type { Address } from '../address.js';
import { Canvas } from '../graph/canvas.js';
import { cardOf, layeredScene } from '../graph/cards.js';
import { setOptions, withOptions } from '../navigation.js';
import { counted, number } from '../parts/format.js';
import { AreaRow, ItemRow, Section, whole } from '../parts/lists.js';
import { Caveats, Figures, Page, Pending, Risk, Segments, trailTo } from '../parts/page.js';
import { useView } from '../session.js';
import { SymbolHeading } from './symbol.js';

const LEVEL_TITLES = {
  upstream: ['Will break', 'May break', 'Wants testing'],
  downstream: ['Needs directly', 'Two steps away', 'Three steps away'],
};

/** Coloured by distance, not by area. */
export const treeScene = ({ items, links }: ViewResult<'impact'>['tree']) =>
  layeredScene(
    items.map((item) => ({ ...cardOf(item), look: item.depth === 0 ? 'depth-0 focus' : `depth-${item.depth}` })),
    links,
  );

export const DepthLegend = ({ titles }: { titles: string[] }) => (
  <>
    {titles.map((title, at) => (
      <span class="key">
        <span class={`dot depth-${at + 1}`} /> {title}
      </span>
    ))}
  </>
);

export function ImpactPage({ subject, options }: Address) {
  const direction = options.direction === 'downstream' ? 'downstream' : 'upstream';
  const includeTests = options.tests === '1';
  const view = useView('impact', { id: subject, direction, includeTests });
  const { data } = view;
  const scene = useMemo(() => data && treeScene(data.tree), [data]);
  if (!data || !scene) {
    return (
      <Page trail={[{ label: 'Blast radius' }]}>
        <Pending {...view} />
      </Page>
    );
  }
  const { target, report, levels, tree } = data;
  const { summary, impactedCount } = report;
  const titles = LEVEL_TITLES[report.direction];
  const controls = (
    <>
      <label class="check">
        <input
          type="checkbox"
          checked={includeTests}
          onChange={() => setOptions({ tests: includeTests ? undefined : '1' })}
        />
        Tests
      </label>
      <Segments
        chosen={direction}
        choices={[
          ['upstream', 'What depends on it', withOptions({ direction: undefined })],
          ['downstream', 'What it needs', withOptions({ direction: 'downstream' })],
        ]}
      />
    </>
  );
  const panel = (
    <>
      <header>
        <span class="corner">
          <Risk level={report.risk} />
        </span>
        <SymbolHeading item={target} />
        <Figures
          figures={{
            Direct: summary.direct,
            Total: impactedCount,
            'Entry points': summary.processes_affected,
            Areas: summary.modules_affected,
          }}
        />
        {report.riskNote && <p class="prose">{report.riskNote}</p>}
        <Caveats title="There may be more" caveats={report.boundaries} />
      </header>
      {levels.map((level, at) => (
        <Section title={titles[at]!} list={level}>
          {(item) => <ItemRow item={item} line={item.lines[0]} />}
        </Section>
      ))}
      <Section title="Areas" list={whole(report.affected_modules, summary.modules_affected)}>
        {(area) => <AreaRow area={area} note={counted(area.hits, 'symbol')} />}
      </Section>
    </>
  );
  return (
    <Page trail={[trailTo(target).at(-1)!, { label: 'Blast radius' }]} controls={controls} panel={panel}>
      <Canvas scene={scene}>
        <DepthLegend titles={titles} />
        {tree.items.length - 1 < impactedCount && `${tree.items.length - 1} of ${number(impactedCount)} drawn`}
      </Canvas>
    </Page>
  );
}
