import type { Item } from '@gitnexus/core/browser';
import { ChevronRight, CircleAlert } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useEffect } from 'preact/hooks';
import { go, linkTo } from '../navigation.js';
import { useSession, type Loading } from '../session.js';
import { baseName, number } from './format.js';
import { useKeys } from './keys.js';

export interface Crumb {
  label: string;
  link?: string;
}

/** The way from the map down to a symbol. */
export function trailTo({ area, filePath, kind, name, id }: Item): Crumb[] {
  return [
    ...(area ? [{ label: area, link: linkTo('area', area) }] : []),
    { label: baseName(filePath), link: linkTo('symbol', `File:${filePath}`) },
    ...(kind === 'File' ? [] : [{ label: name, link: linkTo('symbol', id) }]),
  ];
}

interface PageProps {
  trail: Crumb[];
  /** The details beside the stage. */
  panel?: ComponentChildren;
  /** The panel shows code, and needs the room. */
  hasSource?: boolean;
  controls?: ComponentChildren;
  children: ComponentChildren;
}

export function Page({ trail, panel, hasSource, controls, children }: PageProps) {
  const { name } = useSession();
  const crumbs = [{ label: name, link: linkTo('map') }, ...trail];
  const title = trail.length > 0 ? `${trail.at(-1)!.label} · ${name}` : name;
  useEffect(() => void (document.title = `${title} · GitNexus`), [title]);
  useKeys({ u: () => go(crumbs.at(-2)?.link ?? linkTo('map')) });
  return (
    <>
      <div class="stage">
        <div class="stage-bar">
          <nav aria-label="Breadcrumb" class="trail">
            {crumbs.map(({ label, link }, at) =>
              at === crumbs.length - 1 ? (
                <span aria-current="page">{label}</span>
              ) : (
                <>
                  <a href={link}>{label}</a>
                  <ChevronRight size={14} class="icon" />
                </>
              ),
            )}
          </nav>
          {controls}
        </div>
        {children}
      </div>
      {panel && (
        <aside class={hasSource ? 'panel wide' : 'panel'} aria-label="Details" key={crumbs.at(-1)!.link ?? title}>
          {panel}
        </aside>
      )}
    </>
  );
}

export const Notice = ({ title, children }: { title: string; children?: ComponentChildren }) => (
  <div class="notice">
    <h2>{title}</h2>
    {children && <p>{children}</p>}
  </div>
);

export const Problem = ({ children }: { children: ComponentChildren }) => (
  <p class="problem" role="alert">
    <CircleAlert size={16} />
    <span>{children}</span>
  </p>
);

/** Stands in for data that is not there, or not yet. */
export const Pending = ({ error }: Loading<unknown>) => (
  <div class="notice">
    {error ? <Problem>{error}</Problem> : <span class="spinner" role="status" aria-label="Loading" />}
  </div>
);

export const Figures = ({ figures }: { figures: Record<string, number | string> }) => (
  <dl class="figures">
    {Object.entries(figures).map(([label, value]) => (
      <div>
        <dt>{label}</dt>
        <dd>{typeof value === 'number' ? number(value) : value}</dd>
      </div>
    ))}
  </dl>
);

export const Caveats = ({ title, caveats = [] }: { title: string; caveats?: string[] }) =>
  caveats.length === 0 ? null : (
    <details class="caveats">
      <summary>{title}</summary>
      {caveats.map((caveat) => (
        <p>{caveat}</p>
      ))}
    </details>
  );

export const Risk = ({ level }: { level: string }) => (
  <span class={`risk risk-${level.toLowerCase()}`}>{level === 'none' ? 'no' : level.toLowerCase()} risk</span>
);

/** A choice between links, of which one is on screen. */
export const Segments = ({
  chosen,
  choices,
}: {
  chosen: string;
  choices: [key: string, label: string, link: string][];
}) => (
  <div class="segments">
    {choices.map(([key, label, link]) => (
      <a href={link} aria-current={key === chosen}>
        {label}
      </a>
    ))}
  </div>
);
