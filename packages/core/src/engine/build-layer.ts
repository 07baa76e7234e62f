import type { Layer } from '@gitnexus/snapshot';
import { byPath } from '../base/order.js';
import { Base } from '../link/incremental/base.js';
import { LayeredGraph } from '../link/incremental/layered-graph.js';
import { Ledger } from '../link/incremental/ledger.js';
import { Notes } from '../link/incremental/notes.js';
import type { ExtractedFile } from '../link/program.js';
import { hasOutline, readFrameworks } from './frameworks.js';
import { completeCoverage, wordsOf, type GraphInput } from './input.js';

export { Base, Ledger };

/**
 * What must lie on `base` to give the graph of `input`, but for its areas and flows. It reads the facts of few files.
 * Nothing where the edits reach so far that `buildGraph` is as quick.
 */
export function buildLayer(base: Base, input: GraphInput): Layer | undefined {
  const { files, texts, manifests } = input;
  const { ledger } = base;
  const reached = base.reachedIn(files, manifests);
  if (!reached) return undefined;

  const [earlierTexts, wasOutlined] = [new Map(ledger.catalog.texts), new Set(ledger.catalog.outlined)];
  const isNewText = ({ path, hash }: ExtractedFile): boolean => earlierTexts.get(path) !== hash;
  const outlined = [
    ...files.filter((file) => (ledger.positionOf(file) === undefined ? hasOutline(file) : wasOutlined.has(file.path))),
    ...texts.filter((file) => (isNewText(file) ? hasOutline(file) : wasOutlined.has(file.path))),
  ];
  const graph = new LayeredGraph(base, reached);
  const notes = new Notes({ findings: ledger.additions.findings, reached: reached.files });
  const stale = ledger.results.readersOf([...reached.keys, ...graph.changedCallers()]);
  const layer = graph.finish(readFrameworks(graph, notes, outlined, { ...ledger.results, stale }).additions);

  const newTexts = texts.filter(isNewText).map(wordsOf);
  for (const { path } of texts) earlierTexts.delete(path);
  completeCoverage(layer.coverage, input, outlined);
  return {
    ...layer,
    texts: [...layer.texts, ...newTexts].sort(byPath),
    removedPaths: [...reached.removed, ...earlierTexts.keys()],
  };
}
