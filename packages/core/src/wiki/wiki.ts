import type { Snapshot } from '@gitnexus/snapshot';
import { areaPage } from './area-page.js';
import { entryPage, flowsPage } from './flow-pages.js';
import { urlPath } from './markdown.js';
import { overviewPage } from './overview-page.js';
import { routesPage } from './routes-page.js';
import { Site } from './site.js';

export interface WikiOptions {
  /** Where links find the repository's files: an `https` URL, or a path from the wiki's folder. `.` by default. */
  sourceRoot?: string;
}

const rootUrl = (root: string): string =>
  (/^(?:https?|file):\/\//i.test(root)
    ? new URL(root).href.replaceAll('(', '%28').replaceAll(')', '%29')
    : urlPath(root)
  ).replace(/\/+$/, '');

/** Each page's Markdown by its path. The same graph and options give the same text. */
export function wikiOf(snapshot: Snapshot, title: string, { sourceRoot }: WikiOptions): Map<string, string> {
  const site = new Site(snapshot, rootUrl(sourceRoot || '.'));
  const pages: [string, string[]][] = [
    ['README.md', overviewPage(site, title)],
    ['flows.md', flowsPage(site)],
    ['routes.md', routesPage(site)],
  ];
  for (const [area, path] of site.areaPages) pages.push([path, areaPage(site, area)]);
  for (const [entry, path] of site.entryPages) pages.push([path, entryPage(site, entry)]);
  return new Map(pages.map(([path, blocks]) => [path, `${blocks.filter(Boolean).join('\n\n')}\n`]));
}
