import type { GraphEdge, NodeIndex, Snapshot } from '@gitnexus/snapshot';
import * as z from 'zod';
import { referencesOf } from '../../tools/context/references.js';
import { completenessOf, gapsInUsesOf } from '../../tools/shared/completeness.js';
import { contentAvailability, contentOf } from '../../tools/shared/content.js';
import { flowsThrough, titleOf } from '../../tools/shared/flows.js';
import { isGuess, isValue, membersOf } from '../../tools/shared/relations.js';
import { defineRepoTool } from '../../tools/tool.js';
import { itemOf, linksAmong, listed, mostImportant, nodeWithId } from './items.js';

const DRAWN_MEMBERS = 30;
const MAX_SOURCE_LINES = 2000;

const input = z.strictObject({ id: z.string() });

function referenceOf(snapshot: Snapshot, edge: GraphEdge, other: NodeIndex) {
  return { ...itemOf(snapshot, other), lines: edge.lines ?? [], guessed: isGuess(edge) };
}

/** What a file declares, drawn with the dependencies inside it. */
function contentsOf(snapshot: Snapshot, file: NodeIndex) {
  const members = membersOf(snapshot, file);
  const code = members.filter((member) => !isValue(snapshot.label(member)));
  const drawn = mostImportant(snapshot, code.length > 0 ? code : members)
    .slice(0, DRAWN_MEMBERS)
    .sort((a, b) => a - b);
  return {
    items: drawn.map((member) => itemOf(snapshot, member)),
    total: members.length,
    links: linksAmong(snapshot, drawn),
  };
}

export const symbol = defineRepoTool({
  name: 'symbol',
  description: 'A symbol, file or route, with everything that refers to it and that it refers to.',
  input,
  run({ id }, view) {
    const { snapshot } = view;
    const node = nodeWithId(snapshot, id);
    const { description, label } = snapshot.node(node);
    const lists = referencesOf(snapshot, node);
    const edges = lists.filter(({ side }) => side === 'incoming').flatMap((list) => list.edges);
    const { boundaries = [] } = completenessOf(snapshot, gapsInUsesOf(view, [node]), {
      edges,
      page: { limit: 1, offset: 0 },
    });
    return {
      item: itemOf(snapshot, node),
      description,
      boundaries,
      references: lists.map(({ side, category, edges }) => ({
        side,
        category,
        ...listed(edges, (edge) => referenceOf(snapshot, edge, side === 'incoming' ? edge.from : edge.to)),
      })),
      flows: listed(flowsThrough(snapshot, node), ({ flow, step }) => ({ name: titleOf(snapshot.node(flow)), step })),
      contents: label === 'File' ? contentsOf(snapshot, node) : undefined,
    };
  },
});

export const source = defineRepoTool({
  name: 'source',
  description: 'The text of an indexed symbol or file. Of a long one, the part around a line.',
  input: input.extend({ around: z.int().optional() }),
  run({ id, around = 0 }, view) {
    const node = view.snapshot.node(nodeWithId(view.snapshot, id));
    const content = contentOf(view, node);
    const lines = content.content?.split('\n');
    const start = Math.max(1, node.startLine);
    const length = lines?.length ?? 0;
    const skipped = Math.max(0, Math.min(around - start - MAX_SOURCE_LINES / 2, length - MAX_SOURCE_LINES));
    return {
      text: lines?.slice(skipped, skipped + MAX_SOURCE_LINES).join('\n'),
      firstLine: start + skipped,
      isPart: length > MAX_SOURCE_LINES,
      language: view.snapshot.file(node.filePath)?.language,
      problem: contentAvailability(view, [content]).reason,
    };
  },
});
