/**
 * A base graph, with the reached files linked anew. A node keeps its index in the base for as long as it keeps its uid,
 * so the edges of other files go on leading to it. A layer states a node with every edge that starts at it. So a file
 * joins the layer also when another gives one of its nodes a new edge, or takes one away.
 */
import type { GraphEdge, GraphNode, Layer, NodeIndex, Snapshot } from '@gitnexus/snapshot';
import { grouped } from '../../base/grouping.js';
import { remembered } from '../../base/memoized.js';
import { folderOf, foldersAbove } from '../../base/paths.js';
import { digestsByPath, linkWithHandlers, type Additions, type LinkedGraph } from '../additions.js';
import { EdgeSet } from '../edge-set.js';
import { addImportEdges } from '../imports.js';
import { addCoverage, addFile, OVERRIDING, type FileLinks } from '../link-file.js';
import type { LinkedFile } from '../linked-file.js';
import { folderNode, holding, numberFile, walkPlaces } from '../nodes.js';
import type { Program } from '../program.js';
import { keyOfCallers, type Key } from '../reads/keys.js';
import type { Base, Reached } from './base.js';
import type { Ledger } from './ledger.js';
import type { RecentLinks } from './recent-links.js';

const keyOfEdge = ({ type, from, to, confidence }: GraphEdge): string => `${type} ${from} ${to} ${confidence}`;

export class LayeredGraph implements LinkedGraph {
  readonly program: Program;
  private readonly base: Snapshot;
  private readonly ledger: Ledger;
  private readonly removed: ReadonlySet<string>;
  private readonly importers: ReadonlySet<string>;
  private readonly files: ReadonlyMap<string, LinkedFile>;
  private readonly nodes: Map<NodeIndex, GraphNode>;
  private readonly nodesOf = new Map<LinkedFile, NodeIndex[]>();
  private readonly links = new Map<LinkedFile, FileLinks>();
  private readonly added = new Set<NodeIndex>();
  private readonly recent: RecentLinks;
  private linked: { calls: Map<NodeIndex, GraphEdge[]>; structure: Map<NodeIndex, GraphEdge[]> } | undefined;

  constructor({ snapshot, ledger, recent }: Base, { program, files, removed, importers }: Reached) {
    this.program = program;
    this.base = snapshot;
    this.ledger = ledger;
    this.removed = removed;
    this.importers = importers;
    this.files = new Map(program.files.map((file) => [file.path, file]));
    this.nodes = new Map(structuredClone(ledger.additions.unaltered));
    this.recent = recent;
    for (const file of files) this.number(file);
    const waiting = new Set([...files, ...this.usersOfLostNodes(files)]);
    for (const file of this.sourcesOfChangedEdges([...removed], [])) waiting.add(file);
    // The loop also meets the files that it adds.
    for (const file of waiting)
      for (const other of this.sourcesOfChangedEdges([file.path], this.link(file).structure)) waiting.add(other);
  }

  node(index: NodeIndex): GraphNode {
    return remembered(this.nodes, index, () => this.base.node(index));
  }

  pathOf(index: NodeIndex): string {
    return this.nodes.get(index)?.filePath ?? this.ledger.pathOfNode(index) ?? this.node(index).filePath;
  }

  add(node: GraphNode): NodeIndex {
    // A contract may keep its uid and get another name, and the base finds its nodes by their old names.
    const earlier = this.base.findById(node.id);
    const index = this.place(
      node,
      earlier !== undefined && this.base.node(earlier).name === node.name ? earlier : undefined,
    );
    this.added.add(index);
    return index;
  }

  callsTo(node: NodeIndex): GraphEdge[] {
    if (this.added.has(node)) return [];
    const isKept = ({ from }: GraphEdge): boolean => this.holdsInBase(this.pathOf(from));
    const kept = node < this.base.nodeCount ? this.base.incoming(node, ['CALLS']).filter(isKept) : [];
    return [...kept, ...(this.linkedEdges().calls.get(node) ?? [])];
  }

  declaredFor(node: NodeIndex): NodeIndex[] {
    if (this.added.has(node)) return [];
    const isKept = node < this.base.nodeCount && this.holdsInBase(this.node(node).filePath);
    const edges = isKept ? this.base.outgoing(node) : (this.linkedEdges().structure.get(node) ?? []);
    return edges.flatMap(({ type, to }) => (OVERRIDING.includes(type) ? to : []));
  }

  /** The keys of the nodes that may have other callers outside tests than in the base, or other methods above them. */
  changedCallers(): Key[] {
    const called = [...this.links].flatMap(([file, { references }]) =>
      file.isTest ? [] : references.flatMap(({ type, to }) => (type === 'CALLS' ? to : [])),
    );
    return [...called, ...[...this.nodesOf.values()].flat()].map(keyOfCallers);
  }

  finish(additions: Additions): Omit<Layer, 'removedPaths'> {
    const { base, ledger } = this;
    const [was, is] = [new Map(ledger.additions.digests), digestsByPath(additions, this)];
    const paths = new Set([...was.keys(), ...is.keys()].filter((path) => was.get(path) !== is.get(path)));
    for (const path of paths) if (this.files.has(path)) this.link(this.files.get(path)!);
    for (const { path } of this.links.keys()) paths.add(path);

    const coverage = { languages: {}, unsupported: {}, skipped: [] };
    const lists = { order: [], edges: [], unresolved: [], files: [], texts: [], fileTerms: [] };
    const layer: Omit<Layer, 'removedPaths'> = { ...lists, nodes: new Map(), reach: new Map(), coverage };
    const follow = (index: NodeIndex, count: number): void => {
      const { order } = layer;
      if (order.length > 0 && order.at(-2)! + order.at(-1)! === index) order[order.length - 1]! += count;
      else if (count > 0) order.push(index, count);
    };
    const state = (index: NodeIndex): void => void layer.nodes.set(index, this.node(index));
    const [earlierFolders, folders] = [new Map(ledger.catalog.folders), new Map<string, NodeIndex>()];
    const comeOrGone = [
      ...this.removed,
      ...[...paths].filter((path) => this.files.has(path) && !ledger.positions.has(path)),
    ];
    const changedFolders = new Set(comeOrGone.flatMap(foldersAbove));
    const contain = (path: string, index: NodeIndex): void => {
      const folder = folderOf(path);
      if (folder && changedFolders.has(folder)) layer.edges.push(holding('CONTAINS', folders.get(folder)!, index));
    };

    const structure = grouped(this.structure(), ({ from }) => from);
    const onFolder = (path: string): void => {
      const earlier = earlierFolders.get(path);
      const index = changedFolders.has(path) ? this.place(folderNode(path), earlier) : earlier!;
      if (changedFolders.has(path)) state(index);
      folders.set(path, index);
      follow(index, 1);
      contain(path, index);
    };
    walkPlaces(this.program.files, onFolder, (file) => {
      const links = this.links.get(file);
      if (!links) {
        const position = ledger.positions.get(file.path)!;
        follow(ledger.firstNodeAt(position), ledger.nodeCountAt(position));
        addCoverage(coverage.languages, file.language.name, ...ledger.coverageAt(position));
        return contain(file.path, ledger.firstNodeAt(position));
      }
      for (const index of this.nodesOf.get(file)!) {
        follow(index, 1);
        state(index);
        for (const edge of structure.get(index) ?? []) layer.edges.push(edge);
      }
      const handlers = additions.handlers.get(file);
      const final = handlers ? { ...links, ...linkWithHandlers(file, handlers) } : links;
      for (const edge of final.references) layer.edges.push(edge);
      addFile(layer, file, final, (node, reach) => layer.reach.set(node, reach));
      addCoverage(coverage.languages, file.language.name, file.facts.hasSyntaxErrors, links.callSites);
      contain(file.path, file.node);
    });

    for (const index of additions.nodes) {
      follow(index, 1);
      if (paths.has(this.node(index).filePath)) state(index);
    }
    for (const edge of additions.edges) if (layer.nodes.has(edge.from)) layer.edges.push(edge);
    for (const edge of this.importsOfNewFiles()) layer.edges.push(edge);
    // Areas and flows stay those of the base, with the members that are left.
    const { firstDerived } = ledger.catalog;
    follow(firstDerived, base.nodeCount - firstDerived);
    for (const index of layer.nodes.keys()) {
      for (const edge of index < base.nodeCount ? base.outgoing(index) : [])
        if (edge.to >= firstDerived) layer.edges.push(edge);
    }
    return layer;
  }

  private holdsInBase(path: string): boolean {
    const file = this.files.get(path);
    return file !== undefined && !this.links.has(file);
  }

  private place(node: GraphNode, earlier: NodeIndex | undefined): NodeIndex {
    const index = earlier ?? this.recent.indexOf(node.id);
    this.nodes.set(index, node);
    return index;
  }

  private earlierNodesOf(path: string): NodeIndex[] {
    const position = this.ledger.positions.get(path);
    if (position === undefined) return [];
    const first = this.ledger.firstNodeAt(position);
    return Array.from({ length: this.ledger.nodeCountAt(position) }, (_, at) => first + at);
  }

  private number(file: LinkedFile): void {
    const earlier = new Map(this.earlierNodesOf(file.path).map((index) => [this.base.node(index).id, index]));
    const indexes: NodeIndex[] = [];
    numberFile(file, (node) => indexes[indexes.push(this.place(node, earlier.get(node.id))) - 1]!);
    this.nodesOf.set(file, indexes);
  }

  private link(file: LinkedFile): FileLinks {
    if (!this.nodesOf.has(file)) this.nodesOf.set(file, this.earlierNodesOf(file.path));
    return remembered(this.links, file, () => this.recent.of(file));
  }

  /** Of the files that stay in the base. A reader drops their edges to the files that are gone. */
  private importsOfNewFiles(): GraphEdge[] {
    const edges = new EdgeSet();
    for (const path of this.importers) if (this.holdsInBase(path)) addImportEdges(this.files.get(path)!, edges);
    return edges.list.filter(({ to }) => to >= this.base.nodeCount);
  }

  /** Their look-ups have nearly always named them already. This way no edge is left without its end. */
  private usersOfLostNodes(files: ReadonlySet<LinkedFile>): LinkedFile[] {
    const kept = new Set([...this.nodesOf.values()].flat());
    const paths = [...this.removed, ...Array.from(files, ({ path }) => path)];
    const lost = new Set(paths.flatMap((path) => this.earlierNodesOf(path)).filter((index) => !kept.has(index)));
    if (lost.size === 0) return [];
    const users = [...lost]
      .flatMap((index) => this.base.incoming(index))
      .flatMap(({ type, from }) => {
        const { filePath } = this.base.node(from);
        return type === 'IMPORTS' && this.importers.has(filePath) ? [] : filePath;
      });
    const makers = this.ledger.foreignEdges((_, from, to) => lost.has(from) || lost.has(to));
    return [...users, ...makers.map(({ maker }) => this.ledger.catalog.paths[maker]!)].flatMap(
      (path) => this.files.get(path) ?? [],
    );
  }

  /** The files at whose nodes these makers now start other edges than before. */
  private sourcesOfChangedEdges(makers: readonly string[], structure: readonly GraphEdge[]): LinkedFile[] {
    const positions = new Set(makers.map((path) => this.ledger.positions.get(path)));
    const before = makers.length > 0 ? this.ledger.foreignEdges((maker) => positions.has(maker)) : [];
    const [was, is] = [new Set(before.map(keyOfEdge)), new Set(structure.map(keyOfEdge))];
    const changed = [...before, ...structure].filter((edge) => was.has(keyOfEdge(edge)) !== is.has(keyOfEdge(edge)));
    return changed.flatMap(({ from }) => this.files.get(this.node(from).filePath) ?? []);
  }

  /** The containment and heritage that starts in the linked files, whichever file makes it. */
  private structure(): GraphEdge[] {
    const own = new Set([...this.nodesOf.values()].flat());
    const { paths } = this.ledger.catalog;
    const kept = this.ledger.foreignEdges((maker, from) => own.has(from) && this.holdsInBase(paths[maker]!));
    const merged = new EdgeSet();
    for (const { type, from, to, confidence } of [
      ...[...this.links.values()].flatMap(({ structure }) => structure),
      ...kept,
    ])
      if (own.has(from)) merged.add(type, from, to, confidence, '');
    return merged.list;
  }

  private linkedEdges() {
    const calls = () =>
      [...this.links.values()].flatMap(({ references }) => references.filter(({ type }) => type === 'CALLS'));
    return (this.linked ??= {
      calls: grouped(calls(), ({ to }) => to),
      structure: grouped(this.structure(), ({ from }) => from),
    });
  }
}
