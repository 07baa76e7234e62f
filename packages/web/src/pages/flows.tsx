import { ChevronLeft, ChevronRight } from 'lucide-preact';
import { useMemo } from 'preact/hooks';
import type { Address } from '../address.js';
import { Canvas } from '../graph/canvas.js';
import { cardOf, STAIR_TEXT_WIDTH, stairScene } from '../graph/cards.js';
import { linkTo, setOptions } from '../navigation.js';
import { Filter } from '../parts/filter.js';
import { counted, tint } from '../parts/format.js';
import { useKeys } from '../parts/keys.js';
import { Remainder } from '../parts/lists.js';
import { Notice, Page, Pending } from '../parts/page.js';
import { useView } from '../session.js';
import { Source } from '../source/source.js';
import { SymbolHeading } from './symbol.js';

export function FlowsPage({ options: { filter = '' } }: Address) {
  const view = useView('flows', { filter });
  const { data } = view;
  return (
    <Page trail={[{ label: 'Flows' }]} controls={<Filter noun="flows" value={filter} />}>
      {!data ? (
        <Pending {...view} />
      ) : data.total === 0 ? (
        <Notice title="No flows">
          {filter ? 'None matches the filter.' : 'A flow needs an entry point that calls other code.'}
        </Notice>
      ) : (
        <div class="sheet">
          <ul class="tiles">
            {data.items.map(({ name, steps }) => (
              <li>
                <a href={linkTo('flow', name)}>
                  <span class="name">{name}</span>
                  <span class="aside">{steps[0]!.filePath}</span>
                  <span class="beads">
                    {steps.map((step) => (
                      <span class={`dot ${tint(step.colour)}`} title={step.name} />
                    ))}
                    <span class="aside">{counted(steps.length, 'step')}</span>
                  </span>
                </a>
              </li>
            ))}
          </ul>
          <Remainder list={data} />
        </div>
      )}
    </Page>
  );
}

export function FlowPage({ subject, options }: Address) {
  const view = useView('flow', { name: subject });
  const steps = view.data?.steps ?? [];
  const within = (position: number) => Math.max(1, Math.min(steps.length, Math.floor(position) || 1));
  const position = within(Number(options.step));
  const step = steps[position - 1];
  const scene = useMemo(
    () =>
      stairScene(
        steps.map((item, at) => ({
          ...cardOf(item, item === step ? 'focus' : '', STAIR_TEXT_WIDTH),
          glyph: String(at + 1),
          link: linkTo('flow', subject, { step: String(at + 1) }),
        })),
      ),
    [view.data, step],
  );
  const stepBy = (steps: number) => () => setOptions({ step: String(within(position + steps)) });
  useKeys({ j: stepBy(1), k: stepBy(-1) });

  const controls = step && (
    <div class="stepper">
      <button aria-label="Previous step" disabled={position === 1} onClick={stepBy(-1)}>
        <ChevronLeft size={16} />
      </button>
      Step {position} of {steps.length}
      <button aria-label="Next step" disabled={position === steps.length} onClick={stepBy(1)}>
        <ChevronRight size={16} />
      </button>
    </div>
  );
  const panel = step && (
    <>
      <header>
        <a class="button corner" href={linkTo('symbol', step.id)}>
          Open symbol
        </a>
        <SymbolHeading item={step} />
      </header>
      <Source id={step.id} marked={step.lines} isTall />
    </>
  );
  return (
    <Page
      trail={[{ label: 'Flows', link: linkTo('flows') }, { label: subject }]}
      controls={controls}
      panel={panel}
      hasSource
    >
      {step ? (
        <Canvas scene={scene}>Each step calls the next, on the line that is marked in its source.</Canvas>
      ) : (
        <Pending {...view} />
      )}
    </Page>
  );
}
