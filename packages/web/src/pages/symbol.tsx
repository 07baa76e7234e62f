import type { Item, Link, ViewResult } from '@gitnexus/core/browser';
import { Radar } from 'lucide-preact';
import { useMemo } from 'preact/hooks';
import type { Address } from '../address.js';
import { Canvas } from '../graph/canvas.js';
import { cardOf, layeredScene } from '../graph/cards.js';
import { go, linkTo } from '../navigation.js';
import { number } from '../parts/format.js';
import { useKeys } from '../parts/keys.js';
import { FlowRow, Glyph, ItemRow, Section } from '../parts/lists.js';
import { Caveats, Page, Pending, trailTo } from '../parts/page.js';
import { useView } from '../session.js';
import { Source } from '../source/source.js';

type SymbolView = ViewResult<'symbol'>;
type References = SymbolView['references'][number];

const DRAWN_PER_SIDE = 13;

/** In the order of the panel: what a list is called where it comes in, and where it goes out. */
const TITLES: Record<string, [incoming: string, outgoing: string]> = {
  calls: ['Callers', 'Callees'],
  dispatched_calls: ['Callers through a supertype', ''],
  handles_route: ['Handled by', 'Handles'],
  fetches: ['Fetched by', 'Fetches'],
  defines: ['', 'Declares'],
  has_method: ['Method of', 'Methods'],
  has_property: ['Field of', 'Fields'],
  extends: ['Extended by', 'Extends'],
  implements: ['Implemented by', 'Implements'],
  method_overrides: ['Overridden by', 'Overrides'],
  method_implements: ['Implemented by', 'Implements'],
  uses: ['Used by', 'Uses'],
  accesses: ['Read or written by', 'Reads or writes'],
  imports: ['Imported by', 'Imports'],
  wraps: ['Middleware', 'Middleware of'],
  injects: ['Injection sources', 'Injection targets'],
};
const ORDER = Object.keys(TITLES);

const rankOf = ({ category }: References): number =>
  ORDER.includes(category) ? ORDER.indexOf(category) : ORDER.length;

const titleOf = ({ side, category }: References): string =>
  TITLES[category]?.[side === 'incoming' ? 0 : 1] ?? `${category.replaceAll('_', ' ')} (${side})`;

/** The symbol between what leads to it and what it leads to. */
function neighbourhoodOf(item: Item, references: References[]) {
  const cards = new Map([[item.id, cardOf(item, 'focus')]]);
  const links: Link[] = [];
  let isCut = false;
  for (const side of ['incoming', 'outgoing']) {
    const isOwner = ({ category }: References) => side === 'incoming' && category.startsWith('has_');
    const lists = references.filter((list) => list.side === side && !isOwner(list));
    // A route leads to its handler and middleware, though their edges point at it.
    const others = lists.flatMap(({ items, category }) =>
      items.map((other) => ({ other, isBackwards: /^(handles_|wraps)/.test(category) })),
    );
    const limit = cards.size + DRAWN_PER_SIDE;
    for (const { other, isBackwards } of others) {
      if (cards.has(other.id)) continue;
      if (cards.size === limit) {
        isCut = true;
        break;
      }
      cards.set(other.id, cardOf(other));
      const [from, to] = (side === 'incoming') !== isBackwards ? [other.id, item.id] : [item.id, other.id];
      links.push({ from, to, guessed: other.guessed });
    }
  }
  const caption = `What uses it is on the left, and what it uses on the right.${isCut ? ' The panel lists more.' : ''}`;
  return { scene: layeredScene([...cards.values()], links), caption };
}

function drawingOf({ item, contents }: SymbolView, references: References[]) {
  if (!contents?.total) return neighbourhoodOf(item, references);
  const { items, links, total } = contents;
  const which =
    items.length < total ? `The ${items.length} most used of ${number(total)} symbols` : 'The symbols of this file';
  return {
    scene: layeredScene(
      items.map((member) => cardOf(member)),
      links,
    ),
    caption: `${which}. Arrows lead to what is used.`,
  };
}

export const SymbolHeading = ({ item }: { item: Item }) => (
  <>
    <p class="kicker">
      <Glyph item={item} /> {item.kind}
    </p>
    <h1>{item.name}</h1>
    <a
      class="place"
      href={linkTo('symbol', `File:${item.filePath}`, { line: item.line > 1 ? String(item.line) : undefined })}
    >
      {item.filePath}
      {item.kind !== 'File' && `:${item.line}`}
    </a>
  </>
);

export function SymbolPage({ subject, options }: Address) {
  const view = useView('symbol', { id: subject });
  const { data } = view;
  const references = useMemo(() => data?.references.toSorted((a, b) => rankOf(a) - rankOf(b)) ?? [], [data]);
  const drawing = useMemo(() => data && drawingOf(data, references), [data]);
  useKeys({ i: () => go(linkTo('impact', subject)) });
  if (!data || !drawing) {
    return (
      <Page trail={[{ label: subject }]}>
        <Pending {...view} />
      </Page>
    );
  }
  const { item } = data;
  const panel = (
    <>
      <header>
        <a class="button corner" href={linkTo('impact', item.id)}>
          <Radar size={15} /> Blast radius
        </a>
        <SymbolHeading item={item} />
        {data.description && <p class="prose">{data.description}</p>}
      </header>
      <Source id={item.id} marked={/^\d{1,9}$/.test(options.line ?? '') ? [Number(options.line)] : []} />
      <Caveats title="It may have more users" caveats={data.boundaries} />
      {references.map((list) => (
        <Section title={titleOf(list)} list={list}>
          {(other) => <ItemRow item={other} line={list.side === 'incoming' ? other.lines[0] : undefined} />}
        </Section>
      ))}
      <Section title="Flows" list={data.flows}>
        {(flow) => <FlowRow {...flow} />}
      </Section>
    </>
  );
  return (
    <Page trail={trailTo(item)} panel={panel} hasSource>
      <Canvas scene={drawing.scene}>{drawing.caption}</Canvas>
    </Page>
  );
}
