import type { GraphNode, Snapshot, TextKind } from '@gitnexus/snapshot';
import { languageNamed } from '../languages/registry.js';
import { makesConfiguration, textKindOf } from '../text/kinds.js';
import { withoutCredentials } from './secrets.js';
import type { SnapshotView } from './view.js';

export interface Content {
  content?: string;
  /** The last line of `content`, where that is not the whole symbol. */
  contentEndLine?: number;
}

export interface ContentAvailability {
  profile: SnapshotView['contentRetention'];
  available: boolean;
  scope: SnapshotView['contentRetention'];
  reason?: string;
}

const isRetained = ({ contentRetention }: SnapshotView, { label }: GraphNode): boolean =>
  contentRetention === 'full' || (contentRetention === 'symbol' && label !== 'File');

/** A file that is parsed may still be a template or configuration. */
export function kindOfFile(snapshot: Snapshot, path: string): TextKind {
  if (makesConfiguration(path)) return 'configuration';
  const language = snapshot.file(path)?.language;
  if (!language) return textKindOf(path);
  const { embeddedIn, outlinedAs } = languageNamed(language);
  return embeddedIn ?? outlinedAs ?? 'source';
}

/** Such a file may define contracts, and so have nodes. Its values may be secrets, so its text is never shown. */
export const isConfiguration = (snapshot: Snapshot, path: string): boolean =>
  kindOfFile(snapshot, path) === 'configuration';

/** A symbol's source, with `\n` between lines. Empty when its file is no longer what was indexed. */
export function contentOf(view: SnapshotView, node: GraphNode, maxLines = Infinity): Content {
  const source =
    isRetained(view, node) && !isConfiguration(view.snapshot, node.filePath)
      ? view.readSource(node.filePath)
      : undefined;
  if (source === undefined) return {};
  const first = node.label === 'File' ? 1 : node.startLine;
  const lines = source.split(/\r?\n/).slice(first - 1, node.label === 'File' ? undefined : node.endLine);
  const shown = lines.slice(0, maxLines);
  return {
    content: (kindOfFile(view.snapshot, node.filePath) === 'code' ? shown.map(withoutCredentials) : shown).join('\n'),
    ...(lines.length > maxLines && { contentEndLine: first + maxLines - 1 }),
  };
}

export type PlacedContent = Content & { filePath: string };

function whyMissing({ snapshot, contentRetention }: SnapshotView, missing: PlacedContent[]): string {
  if (missing.every(({ filePath }) => isConfiguration(snapshot, filePath)))
    return 'Configuration may hold secrets, so its text is not shown.';
  const cause =
    contentRetention === 'full' ? 'A file differs from what was indexed' : `Content retention is '${contentRetention}'`;
  return `${cause}. Read the file directly.`;
}

export function contentAvailability(view: SnapshotView, contents: PlacedContent[]): ContentAvailability {
  const profile = view.contentRetention;
  const missing = contents.filter(({ content }) => content === undefined);
  const available = missing.length === 0;
  return {
    profile,
    available,
    scope: available ? profile : 'none',
    ...(!available && { reason: whyMissing(view, missing) }),
  };
}
