/** The graph's nodes, and the edges that say what holds what. */
import type { EdgeType, GraphEdge, GraphNode, NodeIndex, PropertyValue } from '@gitnexus/snapshot';
import { BindingFlag, DeclFlag, DeclKind } from '../facts/vocabulary.js';
import { baseName, folderOf } from '../base/paths.js';
import { CERTAIN } from './edge-set.js';
import { NO_NODE, type LinkedFile } from './linked-file.js';
import type { Decl } from './rows.js';

export function isNode(decl: Decl): boolean {
  if (!decl.label || !decl.name || decl.is(DeclFlag.Hidden) || decl.kind === DeclKind.Extension) return false;
  // What the repository adds to a library type still needs a node.
  return decl.canonical === decl || decl.canonical.file.isLibrary;
}

/** The type, object or extension that a declaration is a member of. A nameless object goes by what holds it. */
export function ownerOf({ parent }: Decl): Decl | undefined {
  if (parent?.kind === DeclKind.Shape && !parent.name) {
    const holder = parent.parent;
    return holder?.kind === DeclKind.Variable || holder?.kind === DeclKind.Alias ? holder : undefined;
  }
  const isOwner =
    parent?.kind === DeclKind.Type || parent?.kind === DeclKind.Extension || parent?.kind === DeclKind.Shape;
  return isOwner && parent.name ? parent : undefined;
}

export function qualifiedName(decl: Decl): string {
  let name = decl.name;
  for (let outer = decl.parent; outer; outer = outer.parent) if (outer.name) name = `${outer.name}.${name}`;
  return name;
}

function parameterCount(decl: Decl): number | undefined {
  const { parameters, file } = decl;
  if (file.semantics.linksByName) return undefined;
  if (parameters.some((parameter) => parameter.is(BindingFlag.Rest | BindingFlag.KeywordRest))) return undefined;
  return Math.max(0, parameters.length - Number(decl.is(DeclFlag.ExplicitSelf)));
}

function propertiesOf(decl: Decl, count: number | undefined): Record<string, PropertyValue> | undefined {
  const { typeText } = decl;
  if (decl.kind !== DeclKind.Function || decl.label === 'Property')
    return typeText ? { declaredType: typeText } : undefined;
  const properties: Record<string, PropertyValue> = {};
  if (count !== undefined) properties.parameterCount = count;
  if (typeText) properties.returnType = typeText;
  return properties;
}

/** `ids` counts the uids taken in this file: twins and overloads of one arity get `~2`, `~3`. */
function symbolNode(decl: Decl, ids: Map<string, number>): GraphNode {
  const { file, name, parent } = decl;
  const label = decl.label!;
  const count = decl.kind === DeclKind.Function ? parameterCount(decl) : undefined;
  const arity = count !== undefined && (label === 'Method' || label === 'Constructor') ? `#${count}` : '';
  const id = `${label}:${file.path}:${qualifiedName(decl)}${arity}`;
  const taken = (ids.get(id) ?? 0) + 1;
  ids.set(id, taken);
  let isTest = file.isTest || decl.is(DeclFlag.Test);
  for (let outer = parent; outer && !isTest; outer = outer.parent) isTest = outer.is(DeclFlag.Test);
  return {
    id: taken > 1 ? `${id}~${taken}` : id,
    label,
    name,
    filePath: file.path,
    startLine: decl.line,
    endLine: decl.endLine,
    owner: ownerOf(decl)?.name,
    signature: decl.signature || undefined,
    description: decl.doc || undefined,
    isExported: decl.is(DeclFlag.Exported) || undefined,
    isTest: isTest || undefined,
    mark: file.facts.mark,
    isEntryPoint: decl.is(DeclFlag.EntryPoint) || undefined,
    properties:
      decl.is(DeclFlag.Test) && decl.kind === DeclKind.Function ? { isTestCase: true } : propertiesOf(decl, count),
  };
}

/** The node that stands for a declaration, or `NO_NODE`. */
export const nodeOf = (decl: Decl): NodeIndex => (decl.node === NO_NODE ? decl.canonical.node : decl.node);

/** The innermost symbol or file around a declaration. */
export function holderOf(decl: Decl): NodeIndex {
  for (let outer = decl.parent; outer; outer = outer.parent) if (outer.node !== NO_NODE) return outer.node;
  return decl.file.node;
}

const placeNode = (label: 'File' | 'Folder', path: string, file?: LinkedFile): GraphNode => ({
  id: `${label}:${path}`,
  label,
  name: baseName(path),
  filePath: path,
  startLine: Number(label === 'File'),
  endLine: file?.facts.lineCount ?? 0,
  isTest: file?.isTest || undefined,
  mark: file?.facts.mark,
});

export const folderNode = (path: string): GraphNode => placeNode('Folder', path);

/** Gives the file and each of its symbols the index that `add` returns for its node. */
export function numberFile(file: LinkedFile, add: (node: GraphNode) => NodeIndex): void {
  const nodes = new Int32Array(file.facts.decls.count + 1);
  nodes[0] = add(placeNode('File', file.path, file));
  const ids = new Map<string, number>();
  for (const decl of file.decls) nodes[decl.id] = isNode(decl) ? add(symbolNode(decl, ids)) : NO_NODE;
  file.number(nodes);
}

/** The order of a graph's nodes: by file, and each folder just before the first file in it. */
export function walkPlaces(
  files: readonly LinkedFile[],
  onFolder: (path: string) => void,
  onFile: (file: LinkedFile) => void,
): void {
  const folders = new Set<string>(['']);
  const enter = (folder: string): void => {
    if (folders.has(folder)) return;
    enter(folderOf(folder));
    folders.add(folder);
    onFolder(folder);
  };
  for (const file of files) {
    enter(folderOf(file.path));
    onFile(file);
  }
}

export const holding = (type: EdgeType, from: NodeIndex, to: NodeIndex): GraphEdge => ({
  type,
  from,
  to,
  confidence: CERTAIN,
  reason: '',
  lines: undefined,
});

/** Gives each folder, file and declaration its node. `onEdge` gets the CONTAINS edges. */
export function numberNodes(
  files: readonly LinkedFile[],
  folders = new Map<string, NodeIndex>(),
  onEdge?: (edge: GraphEdge) => void,
): GraphNode[] {
  const nodes: GraphNode[] = [];
  const add = (node: GraphNode): NodeIndex => nodes.push(node) - 1;
  const contain = (path: string): void => {
    const parent = folders.get(folderOf(path));
    if (parent !== undefined) onEdge?.(holding('CONTAINS', parent, nodes.length));
  };
  walkPlaces(
    files,
    (folder) => {
      contain(folder);
      folders.set(folder, add(folderNode(folder)));
    },
    (file) => {
      contain(file.path);
      file.solver.rest();
      numberFile(file, add);
    },
  );
  return nodes;
}

/** The edge that says what holds a declaration. A member's may start in another file. */
export function containmentOf(decl: Decl): GraphEdge | undefined {
  if (!isNode(decl)) return undefined;
  const owner = ownerOf(decl);
  const holder = owner ? nodeOf(owner) : NO_NODE;
  if (holder === NO_NODE || decl.kind === DeclKind.Type || decl.kind === DeclKind.Alias)
    return holding('DEFINES', decl.file.node, decl.node);
  const isMethod = decl.kind === DeclKind.Function && decl.label !== 'Property';
  return holding(isMethod ? 'HAS_METHOD' : 'HAS_PROPERTY', holder, decl.node);
}
