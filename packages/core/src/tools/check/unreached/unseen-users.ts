/** Whether a symbol that no code names may still be used: by the language, by a framework, or for its effect. */
import { Reach, USING_EDGES, type NodeIndex } from '@gitnexus/snapshot';
import { addTo } from '../../../base/grouping.js';
import { memoized } from '../../../base/memoized.js';
import { folderOf } from '../../../base/paths.js';
import { DeclFlag, Role, ScopeKind } from '../../../facts/vocabulary.js';
import { isValue, OVERRIDING } from '../../../query/relations.js';
import { unnamedUseOf } from '../../../query/unnamed-uses.js';
import { exportedSymbol, FILE_SCOPE, holderOf, type Decl, type Family } from '../../../semantic/index.js';
import { hasForeignCaller, isPrivate } from './foreign-callers.js';
import { handedOverIn } from './handed-over.js';
import type { Declared, Program } from './program.js';
import { Reflection } from './reflection.js';

/** So many unused namesakes are no accident: something looks for the name. */
const CONVENTIONAL_COUNT = 3;

const holdsCall = ({ file, line, endLine }: Decl): boolean =>
  [...file.refs()].some((ref) => ref.role === Role.Call && ref.line >= line && ref.line <= endLine);

function isLookedUp({ name, parameters, file, parent }: Decl): boolean {
  const { lookedUp, inheritedHooks } = file.language.conventions;
  return [name, `${name}/${parameters.length}`, `${parent?.name}.${name}`].some(
    (key) => lookedUp?.test(key) || inheritedHooks?.test(key),
  );
}

/** As in `declare global { interface Window {…} }`: it adds to a type that is declared elsewhere. */
const mayBeMerged = ({ file, label, outer }: Decl): boolean =>
  label === 'Interface' &&
  outer !== FILE_SCOPE &&
  file.scopeKind(outer) === ScopeKind.Module &&
  file.language.conventions.hasPrivateModules === true;

/** A router reads only some exports of a file. A file with none of those may belong to a router that is not known. */
function isIgnoredByRouter({ file, name }: Decl): boolean {
  const { routeFiles } = file.language.conventions;
  if (!routeFiles?.path.test(file.path) || routeFiles.exports.test(name)) return false;
  const page = exportedSymbol(file, 'default');
  const isRead = (other: Decl) => !other.parent && other.is(DeclFlag.Exported) && routeFiles.exports.test(other.name);
  return page ? page.name !== name : file.decls.some(isRead);
}

export class UnseenUsers {
  private readonly usesIn = memoized((family: Family) => {
    const files = this.program.product.filter((file) => file.family === family);
    return { handed: handedOverIn(files), reflection: new Reflection(this.program, files, this.readSource) };
  });
  private readonly namesakes = new Map<string, string[]>();
  private readonly importedShares = new Map<string, number>();

  /** `unused` are the symbols that no proven use leads to. */
  constructor(
    private readonly program: Program,
    private readonly readSource: (path: string) => string | undefined,
    unused: readonly Declared[],
  ) {
    const { snapshot } = program;
    const isContractual = (index: NodeIndex) =>
      snapshot.outgoing(index, OVERRIDING).length + snapshot.incoming(index, OVERRIDING).length > 0;
    for (const { index, node, decl } of unused) {
      const isNamed = snapshot.incoming(index, USING_EDGES).length > 0;
      if (!isNamed && !isPrivate(decl) && !isContractual(index)) addTo(this.namesakes, node.name, node.filePath);
    }
    const imported = new Map<string, boolean[]>();
    for (const file of snapshot.nodesWithLabel('File').filter((node) => !snapshot.isTest(node)))
      addTo(imported, folderOf(snapshot.node(file).filePath), snapshot.incoming(file, ['IMPORTS']).length > 0);
    for (const [folder, files] of imported)
      this.importedShares.set(folder, files.filter(Boolean).length / files.length);
  }

  mayUse(symbol: Declared): boolean {
    const { snapshot } = this.program;
    const { index, node, decl } = symbol;
    const reach = snapshot.reach(index);
    if (reach & (Reach.Implicit | Reach.Decorated) || isLookedUp(decl) || mayBeMerged(decl)) return true;
    // `const server = listen()` is there for what it does.
    if (isValue(node.label) && holdsCall(decl)) return true;
    if (new Set(this.namesakes.get(node.name)).size >= CONVENTIONAL_COUNT || this.isFoundByPath(symbol)) return true;
    const { handed, reflection } = this.usesIn(decl.file.family);
    if (reflection.mayFind(symbol) || this.isExportedByComment(decl)) return true;
    if (node.label === 'Method')
      return handed.sentTo.has(holderOf(decl)!) || hasForeignCaller(this.program, symbol, handed.types);
    const isOffered = node.isExported || this.program.offers.has(index);
    if (isOffered && handed.modules.has(decl.file)) return true;
    if (node.label === 'Function' && !decl.parent && !node.isEntryPoint && isIgnoredByRouter(decl)) return false;
    return (reach & Reach.Foreign) !== 0 || unnamedUseOf(snapshot, index) !== undefined;
  }

  private isExportedByComment({ file, line }: Decl): boolean {
    const { exportingComment } = file.language.conventions;
    return exportingComment?.test(this.readSource(file.path)?.split('\n')[line - 2] ?? '') === true;
  }

  /** An export of a file that a tool loads: one that is named so, or the default where few files are imported. */
  private isFoundByPath({ index, node, decl }: Declared): boolean {
    const { file } = decl;
    if (this.program.offers.has(index) && file.language.conventions.frameworkFiles?.test(file.path)) return true;
    return exportedSymbol(file, 'default') === decl && this.importedShares.get(folderOf(node.filePath))! <= 0.5;
  }
}
