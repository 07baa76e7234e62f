import type { Item, Listed } from '@gitnexus/core/browser';
import { Workflow } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { linkTo } from '../navigation.js';
import { baseName, glyphOf, number, tint } from './format.js';

const SHOWN_AT_FIRST = 8;

export const whole = <Entry,>(items: Entry[], total = items.length): Listed<Entry> => ({ items, total });

interface SectionProps<Entry> {
  title: string;
  list: Listed<Entry>;
  shownAtFirst?: number;
  children(entry: Entry): ComponentChildren;
}

/** A titled list with its true length. An empty one is left out. */
export function Section<Entry>({ title, list, shownAtFirst = SHOWN_AT_FIRST, children }: SectionProps<Entry>) {
  const [isOpen, setOpen] = useState(false);
  const { items, total } = list;
  if (total === 0) return null;
  const shown = isOpen || items.length === shownAtFirst + 1 ? items : items.slice(0, shownAtFirst);
  return (
    <section aria-label={title}>
      <h2>
        {title} <span class="count">{number(total)}</span>
      </h2>
      <ul class="rows">
        {shown.map((entry) => (
          <li>{children(entry)}</li>
        ))}
      </ul>
      {shown.length < items.length ? (
        <button class="more" onClick={() => setOpen(true)}>
          Show {number(items.length - shown.length)} more
        </button>
      ) : (
        <Remainder list={list} />
      )}
    </section>
  );
}

export const Remainder = ({ list: { items, total } }: { list: Listed<unknown> }) =>
  items.length < total ? (
    <p class="remainder">
      The first {number(items.length)} of {number(total)}.
    </p>
  ) : null;

export const Glyph = ({ item }: { item: Pick<Item, 'kind' | 'colour'> }) => (
  <span class={`glyph ${tint(item.colour)}`} title={item.kind} aria-hidden="true">
    {glyphOf(item.kind)}
  </span>
);

interface ItemRowProps {
  item: Item & { guessed?: boolean };
  /** The line of `item` to open at. */
  line?: number;
  note?: string;
}

export function ItemRow({ item, line, note }: ItemRowProps) {
  const place = item.kind === 'File' ? item.filePath : `${baseName(item.filePath)}:${line ?? item.line}`;
  return (
    <a
      class="row"
      href={linkTo('symbol', item.id, { line: line?.toString() })}
      title={`${item.name}\n${item.filePath}`}
    >
      <Glyph item={item} />
      <span class="name">{item.name}</span>
      {item.guessed && <span class="tag warn">guessed</span>}
      {item.isTest && <span class="tag">test</span>}
      <span class="aside">{note ?? place}</span>
    </a>
  );
}

export const AreaRow = ({ area, note }: { area: { name: string; colour?: number }; note: string }) => (
  <a class="row" href={linkTo('area', area.name)}>
    <span class={`dot ${tint(area.colour)}`} />
    <span class="name">{area.name}</span>
    <span class="aside">{note}</span>
  </a>
);

export const FlowRow = ({ name, step }: { name: string; step?: number }) => (
  <a class="row" href={linkTo('flow', name, { step: step?.toString() })} title={name}>
    <Workflow size={15} class="icon" />
    <span class="name">{name}</span>
    {step && <span class="aside">step {step}</span>}
  </a>
);
