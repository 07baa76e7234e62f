/** The symbols that are judged, with what the graph's edges do not say of them. */
import type { GraphNode, NodeIndex, Snapshot } from '@gitnexus/snapshot';
import { addTo } from '../../../base/grouping.js';
import type { Version } from '../../../changes/version.js';
import { RefFlag, Role } from '../../../facts/vocabulary.js';
import { OWNING } from '../../../query/relations.js';
import { ancestorsOf, classesOf, symbolAround, type Decl, type LinkedFile } from '../../../semantic/index.js';

export interface Declared {
  index: NodeIndex;
  node: GraphNode;
  decl: Decl;
  /** Its type, or else the symbol whose text holds it. */
  holder: NodeIndex | undefined;
}

export interface Program {
  snapshot: Snapshot;
  symbols: Declared[];
  /** The places, as `path:line`, that import a symbol or list it as an export. */
  offers: Map<NodeIndex, string[]>;
  /** What each type extends. Extending an alias leaves no edge. */
  extended: Map<NodeIndex, NodeIndex[]>;
  /** Of each type, at any distance. */
  heirs: Map<Decl, Decl[]>;
  /** The files outside tests. */
  product: LinkedFile[];
}

export function programOf(snapshot: Snapshot, version: Version): Program {
  const indexOf = (node: GraphNode | undefined) => node && snapshot.findById(node.id);
  const symbols = version.nodes.flatMap(({ id }): Declared | [] => {
    const [decl, index] = [version.declOf(id), snapshot.findById(id)];
    if (!decl || index === undefined) return [];
    const around = symbolAround(decl);
    const holder = snapshot.incoming(index, OWNING)[0]?.from ?? indexOf(around && version.nodeOf(around));
    return { index, node: snapshot.node(index), decl, holder };
  });

  const product = [...version.files.values()].filter(({ isTest }) => !isTest);
  const program: Program = { snapshot, symbols, product, offers: new Map(), extended: new Map(), heirs: new Map() };
  for (const type of classesOf(product)) for (const base of ancestorsOf(type)) addTo(program.heirs, base, type);
  for (const file of version.files.values()) {
    for (const ref of file.refs()) {
      const isOffer = ref.role === Role.Import || ref.role === Role.Mention;
      const target = isOffer || ref.flags & RefFlag.Heritage ? indexOf(version.targetOf(ref)?.node) : undefined;
      if (target === undefined) continue;
      const heir = isOffer ? undefined : indexOf(version.nodeAround(ref));
      if (isOffer) addTo(program.offers, target, `${file.path}:${ref.line}`);
      else if (heir !== undefined) addTo(program.extended, heir, target);
    }
  }
  return program;
}
