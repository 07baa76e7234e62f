import { encodeLookup } from '../format/lookup.js';
import { PieceWriter, tableOf, type TableData } from '../format/table-writer.js';
import type { GraphNode } from '../graph.js';
import { groupOf } from './terms.js';
import type { Vocabulary } from './vocabulary.js';
import { FIELDS, FREQUENCY_STEPS, frequencyOf, type Field } from './weights.js';

const stepsOf = (frequency: number): number => Math.min(Math.ceil(frequency * FREQUENCY_STEPS), 0x7f);

/** Collects the terms of one node after another. */
class PostingsWriter {
  /** By term: the gap to each node that has it, and its frequency there. */
  private readonly postings = new PieceWriter();
  /** By term: runs of nodes whose path has it. Listing each node of a file would double the index. */
  private readonly pathPostings = new PieceWriter();
  private readonly lastNode: number[] = [];
  private readonly nodeCounts: number[] = [];
  private readonly frequencies: number[] = [];
  private readonly pending: number[] = [];
  private pendingCount = 0;

  constructor(private readonly vocabulary: Vocabulary) {}

  addField(text: string | undefined, field: Field): void {
    if (!text) return;
    const { vocabulary, frequencies } = this;
    const count = vocabulary.read(text, field === FIELDS.name);
    while (frequencies.length < vocabulary.terms.strings.length) {
      frequencies.push(0);
      this.lastNode.push(0);
      this.nodeCounts.push(0);
    }
    const frequency = frequencyOf(field, count);
    for (let at = 0; at < count; at++) {
      const term = vocabulary.found[at]!;
      if (frequencies[term] === 0) this.pending[this.pendingCount++] = term;
      frequencies[term]! += frequency;
    }
  }

  endNode(node: number): void {
    while (this.pendingCount > 0) {
      const term = this.pending[--this.pendingCount]!;
      this.postings.out.uint(node - this.lastNode[term]!);
      this.postings.out.uint(stepsOf(this.frequencies[term]!));
      this.postings.appendTo(term);
      this.frequencies[term] = 0;
      this.lastNode[term] = node;
      this.nodeCounts[term]!++;
    }
  }

  addPath(path: string, firstNode: number, nodeCount: number): void {
    this.addField(path.replace(/\.\w+$/, ''), FIELDS.path);
    while (this.pendingCount > 0) {
      const term = this.pending[--this.pendingCount]!;
      this.pathPostings.out.uint(firstNode);
      this.pathPostings.out.uint(nodeCount);
      this.pathPostings.out.uint(stepsOf(this.frequencies[term]!));
      this.pathPostings.appendTo(term);
      this.frequencies[term] = 0;
      this.nodeCounts[term]!++;
    }
  }

  finish(): SearchTables {
    const terms = this.vocabulary.terms.strings;
    const termsByGroup = new Map<string, number[]>();
    terms.forEach((term, id) => {
      if (!this.nodeCounts[id]) return;
      const members = termsByGroup.get(groupOf(term));
      if (members) members.push(id);
      else termsByGroup.set(groupOf(term), [id]);
    });
    const groups = [...termsByGroup];
    return {
      termGroups: tableOf(groups, (out, [group, members]) => {
        out.text(group);
        for (const id of members) {
          out.text(terms[id]!.slice(group.length));
          out.uint(id);
          out.uint(this.nodeCounts[id]!);
        }
      }),
      termGroupLookup: encodeLookup(groups, ([group]) => group),
      postings: this.postings.finish(terms.length),
      pathPostings: this.pathPostings.finish(terms.length),
    };
  }
}

type SearchTables = Record<'termGroups' | 'termGroupLookup' | 'postings' | 'pathPostings', TableData>;

/** Indexes every node whose importance is above zero. */
export function encodePostings(
  nodes: readonly GraphNode[],
  importance: Float32Array,
  vocabulary: Vocabulary,
): SearchTables {
  const writer = new PostingsWriter(vocabulary);
  let runStart = 0;
  nodes.forEach((node, index) => {
    if (importance[index] === 0) {
      runStart = index + 1;
      return;
    }
    writer.addField(node.name, FIELDS.name);
    writer.addField(node.owner, FIELDS.owner);
    writer.addField(node.signature, FIELDS.signature);
    writer.addField(node.description, FIELDS.description);
    writer.endNode(index);
    if (nodes[index + 1]?.filePath !== node.filePath || importance[index + 1] === 0) {
      writer.addPath(node.filePath, runStart, index + 1 - runStart);
      runStart = index + 1;
    }
  });
  return writer.finish();
}
