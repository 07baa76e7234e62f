import * as z from 'zod';
import { languageOf } from '../../languages/registry.js';
import { textKindOf } from '../../text/kinds.js';
import { contentAvailability, contentOf } from '../../query/content.js';
import { defineRepoTool } from '../../tools/tool.js';
import { itemOf, nodeWithId, type Item } from './items.js';
import { searchedFile } from './searched-files.js';
import { sourceLinks, type SourceLink } from './source-links.js';

export interface SourceText {
  /** Without it, `problem` says why. */
  text?: string;
  problem?: string;
  firstLine: number;
  /** The node's own lines, unless it is the file. */
  range?: { first: number; last: number };
  language?: string;
  /** A link's targets are positions in `items`. */
  links: SourceLink<number>[];
  items: Item[];
}

export const source = defineRepoTool({
  name: 'source',
  description: 'The file that holds a node, with its links. Only the node itself, if content retention says so.',
  input: z.strictObject({ id: z.string() }),
  run({ id }, view): SourceText {
    const { snapshot } = view;
    const searched = searchedFile(view, id);
    if (searched) {
      const { filePath } = searched.item;
      const language = textKindOf(filePath) === 'template' ? 'xml' : languageOf(filePath)?.name;
      return { text: searched.text, firstLine: 1, language, links: [], items: [] };
    }
    const node = snapshot.node(nodeWithId(snapshot, id));
    const shown = view.contentRetention === 'full' ? { ...node, label: 'File' as const } : node;
    const content = contentOf(view, shown);
    const firstLine = shown.label === 'File' ? 1 : node.startLine;
    const links = sourceLinks(snapshot, node.filePath, content.content?.split('\n') ?? [], firstLine);
    const targets = new Map([...new Set(links.flatMap((link) => link.targets))].map((target, at) => [target, at]));
    return {
      text: content.content,
      firstLine,
      range: node.label === 'File' ? undefined : { first: node.startLine, last: node.endLine },
      language: snapshot.file(node.filePath)?.language,
      problem: contentAvailability(view, [{ ...content, filePath: node.filePath }]).reason,
      links: links.map((link) => ({ ...link, targets: link.targets.map((target) => targets.get(target)!) })),
      items: [...targets.keys()].map((target) => itemOf(snapshot, target)),
    };
  },
});
