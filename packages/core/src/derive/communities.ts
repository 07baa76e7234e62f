/** Community detection by the Louvain method, with the Leiden method's guarantee that each community is connected. */
import { ArcList, type Adjacency } from './adjacency.js';

/** Later visits gain next to nothing. */
const MAX_VISITS_PER_VERTEX = 8;

function identity(size: number): Uint32Array {
  const list = new Uint32Array(size);
  for (let at = 0; at < size; at++) list[at] = at;
  return list;
}

/** Moves each vertex to the neighbouring community that raises modularity most, revisiting those whose neighbours move. */
function moveVertices({ size, starts, targets, weights }: Adjacency, resolution: number): Uint32Array {
  const degrees = new Float64Array(size);
  let totalDegree = 0;
  for (let vertex = 0; vertex < size; vertex++) {
    for (let arc = starts[vertex]!; arc < starts[vertex + 1]!; arc++) degrees[vertex]! += weights[arc]!;
    totalDegree += degrees[vertex]!;
  }
  const communities = identity(size);
  const communityDegrees = degrees.slice();
  const pull = new Float64Array(size);
  const neighbours = new Uint32Array(size);
  const queue = identity(size);
  const isQueued = new Uint8Array(size).fill(1);

  for (let head = 0, tail = size; head < tail && head < size * MAX_VISITS_PER_VERTEX; head++) {
    const vertex = queue[head % size]!;
    const [first, end] = [starts[vertex]!, starts[vertex + 1]!];
    isQueued[vertex] = 0;
    let neighbourCount = 0;
    for (let arc = first; arc < end; arc++) {
      if (targets[arc] === vertex) continue;
      const community = communities[targets[arc]!]!;
      if (pull[community] === 0) neighbours[neighbourCount++] = community;
      pull[community]! += weights[arc]!;
    }

    const current = communities[vertex]!;
    const cost = (resolution * degrees[vertex]!) / totalDegree;
    communityDegrees[current]! -= degrees[vertex]!;
    let best = current;
    let bestGain = pull[current]! - cost * communityDegrees[current]! + 1e-9;
    for (let at = 0; at < neighbourCount; at++) {
      const community = neighbours[at]!;
      const gain = pull[community]! - cost * communityDegrees[community]!;
      pull[community] = 0;
      if (gain <= bestGain) continue;
      best = community;
      bestGain = gain;
    }
    communityDegrees[best]! += degrees[vertex]!;
    if (best === current) continue;

    communities[vertex] = best;
    for (let arc = first; arc < end; arc++) {
      const neighbour = targets[arc]!;
      if (isQueued[neighbour] || communities[neighbour] === best) continue;
      isQueued[neighbour] = 1;
      queue[tail++ % size] = neighbour;
    }
  }
  return communities;
}

interface Parts {
  count: number;
  partOf: Int32Array;
  /** The vertices, part by part. */
  order: Uint32Array;
}

/** Numbers the connected pieces of each community. A vertex that moves away can leave its old one in two. */
function connectedParts({ size, starts, targets }: Adjacency, communities: Uint32Array): Parts {
  const partOf = new Int32Array(size).fill(-1);
  const order = new Uint32Array(size);
  let count = 0;
  for (let seed = 0, head = 0, tail = 0; seed < size; seed++) {
    if (partOf[seed]! >= 0) continue;
    partOf[(order[tail++] = seed)] = count;
    while (head < tail) {
      const vertex = order[head++]!;
      for (let arc = starts[vertex]!; arc < starts[vertex + 1]!; arc++) {
        const target = targets[arc]!;
        if (partOf[target]! < 0 && communities[target] === communities[seed]) partOf[(order[tail++] = target)] = count;
      }
    }
    count++;
  }
  return { count, partOf, order };
}

/** The graph with one vertex for each part. */
function contract({ size, starts, targets, weights }: Adjacency, { count, partOf, order }: Parts): Adjacency {
  const arcs = new ArcList(targets.length);
  const sums = new Float64Array(count);
  const neighbours: number[] = [];
  for (let at = 0; at < size; at++) {
    const vertex = order[at]!;
    for (let arc = starts[vertex]!; arc < starts[vertex + 1]!; arc++) {
      const part = partOf[targets[arc]!]!;
      if (sums[part] === 0) neighbours.push(part);
      sums[part]! += weights[arc]!;
    }
    if (at + 1 < size && partOf[order[at + 1]!] === partOf[vertex]) continue;
    for (const part of neighbours.splice(0)) {
      arcs.add(partOf[vertex]!, part, sums[part]);
      sums[part] = 0;
    }
  }
  return arcs.finish(count);
}

/**
 * Each vertex's community, numbered from 0. The graph has every arc both ways, with positive weights. A higher
 * resolution gives smaller communities. Nothing is random: ties go to the earlier vertex.
 */
export function detectCommunities(graph: Adjacency, resolution: number): Uint32Array {
  const communities = identity(graph.size);
  for (let level = graph; ;) {
    const parts = connectedParts(level, moveVertices(level, resolution));
    if (parts.count === level.size) return communities;
    for (let vertex = 0; vertex < graph.size; vertex++) communities[vertex] = parts.partOf[communities[vertex]!]!;
    level = contract(level, parts);
  }
}
