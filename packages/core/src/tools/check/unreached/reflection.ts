/** What code may find at run time: by a name that it builds, among its own members, in a folder, or as a subtype. */
import { splitWords } from '@gitnexus/snapshot';
import { addTo } from '../../../base/grouping.js';
import { folderOf } from '../../../base/paths.js';
import { holderOf, importsOf, lineOfDescent, type Decl, type LinkedFile } from '../../../semantic/index.js';
import { nameStringsIn, patternOfNames } from '../../shared/name-strings.js';
import type { Declared, Program } from './program.js';

/** Where one word may be a folder, as in `join(__dirname, 'commands')`. */
const LINES_OF_PATHS = /^.*(?:dir|path|glob|folder|package).*/gim;

/** A path through a build's output leads to the same modules. */
const BUILT = /^(?:dist|build|out)$/;

/** Innermost first, and in a form that `user_jobs` shares with `UserJobs`. */
const segmentsOf = (path: string): string[] =>
  (path.match(/[\w-]+/g) ?? []).map((name) => splitWords(name).join('')).reverse();

/** Those before any hole: `locales` of `./locales/*.ts`, and both of `app.jobs`. */
const foldersIn = (shape: string): string[] =>
  segmentsOf(shape.replace(/[\w-]*\*.*/, '')).filter((name) => !BUILT.test(name));

const endAlike = (a: string[], b: string[]): boolean =>
  a.length > 0 && b.length > 0 && a.every((name, at) => at >= b.length || name === b[at]);

export class Reflection {
  private readonly patterns = new Map<string, RegExp>();
  /** The files whose types look into themselves, and the names of the types that others look into. */
  private readonly searched = new Set<LinkedFile | string>();
  private readonly searchedFiles = new Set<LinkedFile>();
  private readonly loadedFolders: string[][] = [];
  private readonly loaders = new Map<string, LinkedFile[]>();
  private listsSubtypes = false;

  /** `files` are the product code of one family. */
  constructor(
    private readonly program: Program,
    files: readonly LinkedFile[],
    readSource: (path: string) => string | undefined,
  ) {
    for (const file of files) this.read(file, readSource(file.path) ?? '');
  }

  mayFind(symbol: Declared): boolean {
    const { decl, node } = symbol;
    if (node.label === 'Class' && this.listsSubtypes && lineOfDescent(decl).length > 1) return true;
    return this.isInSearchedPlace(decl) || this.hasBuiltName(symbol) || this.isLoaded(symbol);
  }

  private read(file: LinkedFile, text: string): void {
    const { searches, searchesFile, loads, listsSubtypes } = file.language.conventions.reflection ?? {};
    const { shapes, code } = nameStringsIn(text);
    for (const shape of shapes) {
      const pattern = patternOfNames(shape);
      if (pattern) this.patterns.set(pattern.source, pattern);
    }
    for (const [, type] of searches ? code.matchAll(searches) : []) this.searched.add(type ?? file);
    if (searchesFile?.test(code)) this.searchedFiles.add(file);
    this.listsSubtypes ||= listsSubtypes?.test(code) === true;
    if (!loads?.test(code)) return;
    addTo(this.loaders, folderOf(file.path), file);
    const joined = nameStringsIn(code.match(LINES_OF_PATHS)?.join('\n') ?? '').shapes;
    for (const shape of [...joined, ...shapes.filter((one) => /[./\\:]/.test(one))])
      this.loadedFolders.push(foldersIn(shape));
  }

  /** A class may look for its heirs' methods. A mixin's names come from the code that uses it, which writes them. */
  private isInSearchedPlace(decl: Decl): boolean {
    const owner = holderOf(decl);
    if (!owner) return this.searchedFiles.has(decl.file);
    const kin = [owner, ...lineOfDescent(owner).filter(({ label }) => label === 'Class')];
    return kin.some(({ file, name }) => this.searched.has(file) || this.searched.has(name));
  }

  private hasBuiltName({ decl, node }: Declared): boolean {
    const { hiddenFromStrings, hasClosedModules } = decl.file.language.conventions;
    // A module's exports are found by a string only on the whole module, which `handedOverIn` sees.
    const isModule = hasClosedModules && (node.isExported || importsOf(decl.file).length > 0);
    const isHidden = hiddenFromStrings === 'top-level' || isModule;
    if (node.label === 'Interface' || node.label === 'TypeAlias' || (isHidden && node.label !== 'Method')) return false;
    return [...this.patterns.values()].some((pattern) => pattern.test(node.name));
  }

  /** It lies in a folder that a loader names. Further down, or beside a loader, its file must lack an importer too. */
  private isLoaded({ node }: Declared): boolean {
    if (!node.isExported || node.label === 'Method') return false;
    const { snapshot } = this.program;
    const folder = folderOf(node.filePath);
    const isNamed = segmentsOf(folder).map((_, at, all) =>
      this.loadedFolders.some((one) => endAlike(one, all.slice(at))),
    );
    if (isNamed[0]) return true;
    const isBeside = this.loaders.get(folder)?.some(({ path }) => path !== node.filePath);
    const importers = snapshot.incoming(snapshot.findById(`File:${node.filePath}`)!, ['IMPORTS']);
    return (isBeside || isNamed.includes(true)) && importers.every(({ from }) => snapshot.isTest(from));
  }
}
