/** Vertex `v` has the arcs from `starts[v]` up to `starts[v + 1]`. */
export interface Adjacency {
  readonly size: number;
  readonly starts: Uint32Array;
  readonly targets: Uint32Array;
  readonly weights: Float32Array;
}

/** Collects arcs in any order. Each vertex keeps its own in the order in which they were added. */
export class ArcList {
  private readonly sources: Uint32Array;
  private readonly targets: Uint32Array;
  private readonly weights: Float32Array;
  private count = 0;

  constructor(capacity: number) {
    this.sources = new Uint32Array(capacity);
    this.targets = new Uint32Array(capacity);
    this.weights = new Float32Array(capacity);
  }

  add(from: number, to: number, weight = 1): void {
    this.sources[this.count] = from;
    this.targets[this.count] = to;
    this.weights[this.count++] = weight;
  }

  addBothWays(a: number, b: number, weight: number): void {
    this.add(a, b, weight);
    this.add(b, a, weight);
  }

  finish(size: number): Adjacency {
    const { sources, count } = this;
    const starts = new Uint32Array(size + 1);
    for (let arc = 0; arc < count; arc++) starts[sources[arc]! + 1]!++;
    for (let vertex = 0; vertex < size; vertex++) starts[vertex + 1]! += starts[vertex]!;
    const next = starts.slice();
    const targets = new Uint32Array(count);
    const weights = new Float32Array(count);
    for (let arc = 0; arc < count; arc++) {
      const at = next[sources[arc]!]!++;
      targets[at] = this.targets[arc]!;
      weights[at] = this.weights[arc]!;
    }
    return { size, starts, targets, weights };
  }
}

export const targetsOf = ({ starts, targets }: Adjacency, vertex: number): Uint32Array =>
  targets.subarray(starts[vertex], starts[vertex + 1]);
