import type { Graph } from '@gitnexus/snapshot';
import { byPath } from '../base/order.js';
import { derive } from '../derive/derive.js';
import { packLedger } from '../link/incremental/ledger.js';
import { Notes } from '../link/incremental/notes.js';
import { WholeGraph } from '../link/whole-graph.js';
import { loadProgram } from '../link/program.js';
import { hasOutline, readFrameworks } from './frameworks.js';
import { completeCoverage, wordsOf, type GraphInput } from './input.js';

export type { GraphInput };

/**
 * Facts in, graph out. The same input gives the same graph, in the same order. `onLedger` gets the bytes that
 * `buildLayer` needs to go on from it.
 */
export function buildGraph(input: GraphInput, onLedger?: (parts: Uint8Array[]) => void): Graph {
  const { files, texts, manifests } = input;
  const whole = new WholeGraph(loadProgram(files, manifests, input.maxLoadedBytes), input.onFile);
  const notes = new Notes();
  const outlined = [...files, ...texts].filter(hasOutline);
  const { additions, results } = readFrameworks(whole, notes, outlined);
  whole.finish(additions);
  onLedger?.(packLedger(whole, additions, { findings: notes.findings, results, texts, outlined }));

  const { graph, program } = whole;
  derive(graph);
  graph.texts = [...graph.texts, ...texts.map(wordsOf)].sort(byPath);
  completeCoverage(graph.coverage, input, outlined);
  input.onBuilt?.(graph, program);
  return graph;
}
