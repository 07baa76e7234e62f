/** What a whole link leaves for the layers on its graph. Files are named by their position in that link. */
import { EDGE_TYPES, type ByteSource, type GraphEdge, type GraphNode, type NodeIndex } from '@gitnexus/snapshot';
import { remembered } from '../../base/memoized.js';
import { digestsByPath, type Additions } from '../additions.js';
import { OUTCOMES, type CallSites } from '../link-file.js';
import type { WholeGraph } from '../whole-graph.js';
import { NO_NODE, type LinkedFile } from '../linked-file.js';
import type { ExtractedFile, Program } from '../program.js';
import { hashOfText, type Key } from '../reads/keys.js';
import { Postings, type Column } from '../reads/postings.js';
import type { Findings } from './notes.js';
import { packQuestions, type PackedQuestions } from './questions.js';
import type { EarlierResults, Results, StoredResults } from './results.js';
import { packSections, Sections } from './sections.js';

interface Catalog {
  paths: string[];
  hashes: string[];
  languages: string[];
  namespaces: (string | null)[];
  folders: [path: string, node: NodeIndex][];
  /** The text files that are no source, with their hashes. */
  texts: [path: string, hash: string][];
  /** The files, of either kind, that hold a document's outline. */
  outlined: string[];
  setting: number;
  /** The families whose resolvers looked at what files import. */
  readsImports: string[];
  /** Where the nodes that frameworks added start, and where areas and flows do. */
  firstAdded: NodeIndex;
  firstDerived: NodeIndex;
}

interface StoredAdditions {
  findings: Findings;
  digests: [path: string, digest: number][];
  unaltered: [NodeIndex, GraphNode][];
}

enum FileColumn {
  /** Where its stretch of the `nodes` section starts. */
  Nodes,
  FirstNode,
  NodeCount,
  HasSyntaxErrors,
  /** One for each outcome. */
  CallSites,
  Width = CallSites + 4,
}

export interface ForeignEdge extends GraphEdge {
  maker: number;
}

const FOREIGN_WIDTH = 5;

/** What every file's link depends on alike. */
export const settingOf = ({ families, manifests }: Program): number =>
  hashOfText(JSON.stringify([[...manifests], families.map(({ name, hasProperties }) => [name, hasProperties]).sort()]));

function packFiles({ program: { allFiles }, callSites }: WholeGraph) {
  const declCounts = allFiles.map(({ source }) => source.facts().decls.count);
  const nodes = new Int32Array(declCounts.reduce((sum, count) => sum + 1 + count, 0));
  const files = new Int32Array(allFiles.length * FileColumn.Width);
  let end = 0;
  for (const file of allFiles) {
    const start = end;
    let count = 0;
    for (let id = 0, last = declCounts[file.position]!; id <= last; id++)
      if ((nodes[end++] = file.nodeAt(id)) !== NO_NODE) count++;
    const sites = OUTCOMES.map((outcome) => callSites.get(file)?.[outcome] ?? 0);
    files.set(
      [start, file.node, count, Number(file.source.facts().hasSyntaxErrors), ...sites],
      file.position * FileColumn.Width,
    );
  }
  return { files, nodes };
}

const packForeign = ({ foreignEdges }: WholeGraph): Int32Array =>
  Int32Array.from(
    [...foreignEdges].flatMap(([{ position }, edges]) =>
      edges.flatMap(({ type, from, to, confidence }) => [
        position,
        EDGE_TYPES.indexOf(type),
        from,
        to,
        Math.round(confidence * 100),
      ]),
    ),
  );

export interface Surroundings {
  texts: readonly ExtractedFile[];
  outlined: readonly ExtractedFile[];
  findings: Findings;
  results: Results;
}

/** Call it before areas and flows are added. */
export function packLedger(
  whole: WholeGraph,
  additions: Additions,
  { texts, outlined, findings, results }: Surroundings,
): Uint8Array[] {
  const { program, graph } = whole;
  const { allFiles, families, solver } = program;
  const { summaries = [] } = solver.reads;
  const firstAdded = graph.nodes.length - additions.nodes.length;
  const catalog: Catalog = {
    texts: texts.map(({ path, hash }) => [path, hash]),
    outlined: outlined.map(({ path }) => path),
    paths: allFiles.map(({ path }) => path),
    hashes: allFiles.map(({ hash }) => hash),
    languages: allFiles.map(({ language }) => language.name),
    namespaces: allFiles.map(({ source }) => source.namespace ?? null),
    folders: [...whole.folders],
    setting: settingOf(program),
    readsImports: families.flatMap(({ name, resolvers }) =>
      [...resolvers.values()].some((one) => one.readsImports) ? name : [],
    ),
    firstAdded,
    firstDerived: graph.nodes.length,
  };
  const stored: StoredAdditions = {
    findings,
    digests: [...digestsByPath(additions, whole)],
    unaltered: [...additions.unaltered],
  };
  const listings = families.flatMap(({ name, directory }) =>
    Array.from(directory.lists, ([listing, { fresh }]) => [`${name} ${listing.name}`, fresh.column.whole()]),
  );
  return packSections({
    catalog,
    ...packFiles(whole),
    specifiers: allFiles.map(({ source }) => source.specifiers()),
    readers: Postings.of([
      ...solver.readKeys,
      ...[...summaries.map(({ keys }) => keys), ...results.keys].map((keys, at) => ({
        file: allFiles.length + at,
        keys,
      })),
    ]).column.whole(),
    summaries: Int32Array.from(summaries, ({ key }) => key),
    foreign: packForeign(whole),
    additions: stored,
    results: results.pack(),
    ...Object.fromEntries(families.map((family) => [`${family.name} questions`, packQuestions(family)])),
    ...Object.fromEntries(listings),
  });
}

export class Ledger {
  readonly catalog: Catalog;
  readonly positions: ReadonlyMap<string, number>;
  readonly additions: StoredAdditions;
  readonly results: EarlierResults;
  /** Of each key: positions of files, and after those, of summaries and of results. */
  private readonly readers: Postings;
  private readonly summaries: Column;
  private readonly sections: Sections;
  private readonly files: Int32Array;
  private readonly nodes: Column;
  private readonly foreign: Int32Array;
  private readonly listings = new Map<string, Postings>();
  private readonly questions = new Map<string, PackedQuestions>();
  private owners: Int32Array | undefined;
  private specifiers: string[][] | undefined;

  constructor(source: ByteSource) {
    const sections = (this.sections = new Sections(source));
    this.catalog = sections.json('catalog');
    this.positions = new Map(this.catalog.paths.map((path, position) => [path, position]));
    this.additions = sections.json('additions');
    const stored = sections.json<StoredResults>('results');
    const positions = new Map(stored.results.map(([name], position) => [name, position]));
    this.results = { ...stored, positions, readersOf: (keys) => this.allReadersOf(keys).results };
    this.readers = new Postings(sections.column('readers'));
    this.summaries = sections.column('summaries');
    this.files = sections.ints('files');
    this.nodes = sections.column('nodes');
    this.foreign = sections.ints('foreign');
  }

  /** The paths of the files that looked up any of these keys. */
  readersOf(keys: Iterable<Key>): string[] {
    return [...this.allReadersOf(keys).files];
  }

  listing(family: string, listing: string): Postings | undefined {
    const name = `${family} ${listing}`;
    if (!this.sections.has(name)) return undefined;
    return remembered(this.listings, name, () => new Postings(this.sections.column(name)));
  }

  questionsOf(family: string): PackedQuestions {
    return remembered(this.questions, family, () => this.sections.json(`${family} questions`));
  }

  specifiersAt(position: number): string[] {
    return (this.specifiers ??= this.sections.json<string[][]>('specifiers'))[position]!;
  }

  /** As in `FileSource.nodeAt`. */
  nodeAt(position: number, id: number): NodeIndex {
    return this.nodes.get(this.cell(position, FileColumn.Nodes) + id);
  }

  /** Of the source file that the linker made a node for. */
  pathOfNode(node: NodeIndex): string | undefined {
    const { paths, firstAdded } = this.catalog;
    if (!this.owners) {
      const owners = (this.owners = new Int32Array(firstAdded).fill(-1));
      for (let at = 0; at < paths.length; at++)
        owners.fill(at, this.firstNodeAt(at), this.firstNodeAt(at) + this.nodeCountAt(at));
    }
    return paths[this.owners[node] ?? -1];
  }

  firstNodeAt(position: number): NodeIndex {
    return this.cell(position, FileColumn.FirstNode);
  }

  nodeCountAt(position: number): number {
    return this.cell(position, FileColumn.NodeCount);
  }

  /** Where the file stood, if it has the same facts as then. */
  positionOf({ path, hash }: Pick<LinkedFile, 'path' | 'hash'>): number | undefined {
    const position = this.positions.get(path);
    return position !== undefined && this.catalog.hashes[position] === hash ? position : undefined;
  }

  coverageAt(position: number): [hasSyntaxErrors: boolean, callSites: CallSites] {
    const at = (outcome: number): number => this.cell(position, FileColumn.CallSites + outcome);
    const callSites = { resolved: at(0), external: at(1), indirect: at(2), unresolved: at(3) };
    return [this.cell(position, FileColumn.HasSyntaxErrors) === 1, callSites];
  }

  /** Of the edges that start in another file than the one that made them. */
  foreignEdges(isWanted: (maker: number, from: NodeIndex, to: NodeIndex) => boolean): ForeignEdge[] {
    const { foreign } = this;
    const edges: ForeignEdge[] = [];
    for (let at = 0; at < foreign.length; at += FOREIGN_WIDTH) {
      if (!isWanted(foreign[at]!, foreign[at + 2]!, foreign[at + 3]!)) continue;
      const [maker, type, from, to, hundredths] = foreign.subarray(at, at + FOREIGN_WIDTH) as unknown as number[];
      edges.push({
        maker: maker!,
        type: EDGE_TYPES[type!]!,
        from: from!,
        to: to!,
        confidence: hundredths! / 100,
        reason: '',
      });
    }
    return edges;
  }

  private allReadersOf(first: Iterable<Key>) {
    const { paths } = this.catalog;
    const firstResult = paths.length + this.summaries.length;
    const [keys, files, results] = [new Set(first), new Set<string>(), new Set<number>()];
    // The loop also meets the keys that it adds.
    for (const key of keys) {
      this.readers.some(key, (position) => {
        if (position < paths.length) files.add(paths[position]!);
        else if (position < firstResult) keys.add(this.summaries.get(position - paths.length));
        else results.add(position - firstResult);
      });
    }
    return { files, results };
  }

  private cell(position: number, column: FileColumn): number {
    return this.files[position * FileColumn.Width + column]!;
  }
}
