import { encodeEdges } from './format/edges.js';
import { encodeLookup, hashOf } from './format/lookup.js';
import { LABEL_CODES } from './format/nodes.js';
import { PieceWriter, StringPool, assemble, joined, tableOf, type TableData } from './format/table-writer.js';
import { encodeTraits, LABEL_BITS } from './format/traits.js';
import { encodeUnresolved } from './format/unresolved.js';
import { NODE_LABELS, type Graph } from './graph.js';
import type { LayerHead } from './layer/model.js';
import { encodeMatches } from './matches/tables.js';
import { NodeDigests, type Pools } from './node-digests.js';
import { encodePostings } from './search/postings.js';
import { TermCounter } from './search/term-counter.js';
import { encodeTextPostings } from './search/text-postings.js';
import { importanceOf } from './search/weights.js';

/** For each key, the gaps between its nodes. A negative key leaves a node out. */
function nodesByKey(keys: ArrayLike<number>, keyCount: number): TableData {
  const lists = new PieceWriter(keys.length);
  const last = new Int32Array(keyCount);
  for (let node = 0; node < keys.length; node++) {
    const key = keys[node]!;
    if (key < 0) continue;
    lists.out.uint(node - last[key]!);
    lists.appendTo(key);
    last[key] = node;
  }
  return lists.finish(keyCount);
}

function nodesByPath({ pathIds, traits }: NodeDigests, { strings }: StringPool): TableData {
  const [folder, nowhere] = [LABEL_CODES.get('Folder'), strings.indexOf('')];
  const keys = pathIds.map((id, node) => (id === nowhere || (traits[node]! & LABEL_BITS) === folder ? -1 : id));
  return nodesByKey(keys, strings.length);
}

/** Files are numbered first among the paths, so a file's record has the position of its path. */
function encodeFiles({ files }: Graph, paths: StringPool, texts: StringPool): TableData {
  return tableOf(files, (out, { path, language, family, hash, hasSyntaxErrors }, index) => {
    if (paths.idOf(path) !== index) throw new RangeError(`The graph lists ${path} twice.`);
    out.uint(texts.idOf(language));
    out.uint(texts.idOf(family));
    out.text(hash);
    out.uint(Number(hasSyntaxErrors));
  });
}

/** The same graph always gives the same bytes. */
export const encodeSnapshot = (graph: Graph, layer?: LayerHead): Uint8Array =>
  joined(encodeSnapshotInParts(graph, layer)).bytes;

export function encodeSnapshotInParts(graph: Graph, layer?: LayerHead): Uint8Array[] {
  const [names, paths, texts] = [new StringPool(), new StringPool(), new StringPool()];
  const pools: Pools = { names, paths, texts, terms: new TermCounter() };
  const fileByPath = encodeFiles(graph, paths, texts);
  const digests = new NodeDigests(graph.nodes, pools);
  const unresolved = encodeUnresolved(graph, names, texts);
  const reach = new Uint8Array(graph.nodes.length);
  reach.set(graph.reach ?? []);
  const matches = encodeMatches(graph.texts ?? [], reach, texts);
  const importance = importanceOf(digests.traits, graph.edges);

  const tables = {
    nodes: digests.records,
    traits: encodeTraits(digests.traits, importance),
    ...encodeEdges(graph.edges, graph.nodes.length),
    names: names.finish(),
    paths: paths.finish(),
    texts: texts.finish(),
    idLookup: encodeLookup(digests.idHashes),
    nameLookup: encodeLookup(names.strings.map((name) => hashOf(name.toLowerCase()))),
    pathLookup: encodeLookup(paths.strings.map(hashOf)),
    nodesByName: nodesByKey(digests.nameIds, names.strings.length),
    nodesByPath: nodesByPath(digests, paths),
    nodesByLabel: nodesByKey(
      digests.traits.map((traits) => traits & LABEL_BITS),
      NODE_LABELS.length,
    ),
    ...unresolved,
    ...matches,
    fileByPath,
    layer: tableOf(layer ? [layer] : [], (out, head) => out.text(JSON.stringify(head))),
    coverage: tableOf([graph.coverage], (out, coverage) => out.text(JSON.stringify(coverage))),
    ...encodePostings(digests, importance, pools),
    textPostings: encodeTextPostings(graph.fileTerms ?? []),
    documentPostings: encodeTextPostings(
      (graph.texts ?? []).flatMap(({ terms }, node) => (terms ? { node, terms } : [])),
    ),
  };
  return assemble(tables, graph.edges.length);
}
