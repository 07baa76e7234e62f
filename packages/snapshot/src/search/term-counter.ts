import type { ByteWriter } from '../format/bytes.js';
import type { GraphNode } from '../graph.js';
import { Vocabulary } from './vocabulary.js';
import { FIELDS, FREQUENCY_STEPS, frequencyOf, type Field } from './weights.js';

/** A term and its frequency are written as one number. */
export const STEP_BITS = 7;
export const MAX_STEPS = (1 << STEP_BITS) - 1;

/** Weighs the terms of one node or path after another. */
export class TermCounter {
  readonly vocabulary = new Vocabulary();
  private readonly frequencies: number[] = [];
  private readonly pending: number[] = [];
  private pendingCount = 0;

  /** Writes a number for each of the node's terms. */
  takeNode(node: GraphNode, out: ByteWriter): void {
    this.add(node.name, FIELDS.name);
    this.add(node.owner, FIELDS.owner);
    this.add(node.signature, FIELDS.signature);
    this.add(node.description, FIELDS.description);
    while (this.pendingCount > 0) out.uint(this.take());
  }

  ofPath(path: string): number[] {
    this.add(path.replace(/\.\w+$/, ''), FIELDS.path);
    return Array.from({ length: this.pendingCount }, () => this.take());
  }

  private add(text: string | undefined, field: Field): void {
    if (!text) return;
    const { vocabulary, frequencies } = this;
    const count = vocabulary.read(text, field === FIELDS.name);
    while (frequencies.length < vocabulary.terms.strings.length) frequencies.push(0);
    const frequency = frequencyOf(field, count);
    for (let at = 0; at < count; at++) {
      const term = vocabulary.found[at]!;
      if (frequencies[term] === 0) this.pending[this.pendingCount++] = term;
      frequencies[term]! += frequency;
    }
  }

  private take(): number {
    const term = this.pending[--this.pendingCount]!;
    const steps = Math.min(Math.ceil(this.frequencies[term]! * FREQUENCY_STEPS), MAX_STEPS);
    this.frequencies[term] = 0;
    return (term << STEP_BITS) | steps;
  }
}
