import { encodeEdges } from './format/edges.js';
import { encodeLookup } from './format/lookup.js';
import { LABEL_CODES, writeNode } from './format/nodes.js';
import { PieceWriter, StringPool, assemble, tableOf, type TableData } from './format/table-writer.js';
import { encodeTraits } from './format/traits.js';
import { encodeUnresolved } from './format/unresolved.js';
import { NODE_LABELS, type Graph, type GraphNode } from './graph.js';
import { encodePostings } from './search/postings.js';
import { encodeTextPostings } from './search/text-postings.js';
import { Vocabulary } from './search/vocabulary.js';
import { importanceOf } from './search/weights.js';

/** For each key, the gaps between its nodes. A negative key leaves a node out. */
function nodesByKey(nodes: readonly GraphNode[], keyCount: number, keyOf: (node: GraphNode, index: number) => number) {
  const lists = new PieceWriter();
  const last = new Uint32Array(keyCount);
  nodes.forEach((node, index) => {
    const key = keyOf(node, index);
    if (key < 0) return;
    lists.out.uint(index - last[key]!);
    lists.appendTo(key);
    last[key] = index;
  });
  return lists.finish(keyCount);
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

/** The same graph always gives the same bytes. A used `vocabulary` numbers the terms otherwise, which no answer shows. */
export function encodeSnapshot(graph: Graph, vocabulary = new Vocabulary()): Uint8Array {
  const { nodes } = graph;
  const [names, paths, texts] = [new StringPool(), new StringPool(), new StringPool()];
  const fileByPath = encodeFiles(graph, paths, texts);
  const nameIds = nodes.map((node) => names.idOf(node.name));
  const pathIds = nodes.map((node) => paths.idOf(node.filePath));
  const unresolved = encodeUnresolved(graph, names, texts);
  const nodeRecords = tableOf(nodes, (out, node, at) => writeNode(out, node, nameIds[at]!, pathIds[at]!, texts));
  const importance = importanceOf(graph);

  const tables = {
    nodes: nodeRecords,
    traits: encodeTraits(nodes, importance),
    ...encodeEdges(graph.edges, nodes.length),
    names: names.finish(),
    paths: paths.finish(),
    texts: texts.finish(),
    idLookup: encodeLookup(nodes, (node) => node.id),
    nameLookup: encodeLookup(names.strings, (name) => name.toLowerCase()),
    pathLookup: encodeLookup(paths.strings, (path) => path),
    nodesByName: nodesByKey(nodes, names.strings.length, (_, index) => nameIds[index]!),
    nodesByPath: nodesByKey(nodes, paths.strings.length, (node, index) =>
      node.label === 'Folder' || node.filePath === '' ? -1 : pathIds[index]!,
    ),
    nodesByLabel: nodesByKey(nodes, NODE_LABELS.length, (node) => LABEL_CODES.get(node.label)!),
    ...unresolved,
    fileByPath,
    coverage: tableOf([graph.coverage], (out, coverage) => out.text(JSON.stringify(coverage))),
    ...encodePostings(nodes, importance, vocabulary),
    textPostings: encodeTextPostings(graph.fileTerms ?? []),
  };
  return assemble(tables, graph.edges.length);
}
