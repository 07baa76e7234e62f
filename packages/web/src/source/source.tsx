import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import { Problem } from '../parts/page.js';
import { useView } from '../session.js';
import { highlight } from './highlight.js';

/** A method reads better without the indentation of its class. */
function outdented(text: string): string {
  const lines = text.trimEnd().split('\n');
  const indent = Math.min(...lines.map((line) => line.search(/\S/)).filter((column) => column >= 0));
  return lines.map((line) => line.slice(indent)).join('\n');
}

/** The text of a symbol or file, scrolled to the first of the `marked` lines. */
export function Source({ id, marked = [], isTall }: { id: string; marked?: number[]; isTall?: boolean }) {
  const { data, error, isLoading } = useView('source', { id, around: marked[0] });
  const box = useRef<HTMLDivElement>(null);
  const lines = useMemo(
    () => (data?.text === undefined ? [] : highlight(outdented(data.text), data.language)),
    [data?.text],
  );
  useLayoutEffect(() => {
    const line = box.current?.querySelector<HTMLElement>('.marked');
    box.current?.scrollTo(0, line ? line.offsetTop - box.current.clientHeight / 2 : 0);
  }, [lines, isLoading, marked[0]]);

  const problem = error ?? data?.problem;
  if (problem) return <Problem>{problem}</Problem>;
  if (!data) return null;
  return (
    <>
      <div class={isTall ? 'source tall' : 'source'} ref={box} tabIndex={0} role="region" aria-label="Source">
        <code>
          {lines.map((tokens, at) => (
            <span
              class={!isLoading && marked.includes(data.firstLine + at) ? 'line marked' : 'line'}
              data-line={data.firstLine + at}
            >
              {tokens.map(({ text, look }) => (look ? <span class={look}>{text}</span> : text))}
              {'\n'}
            </span>
          ))}
        </code>
      </div>
      {data.isPart && (
        <p class="remainder">
          Only lines {data.firstLine} to {data.firstLine + lines.length - 1} are shown.
        </p>
      )}
    </>
  );
}
