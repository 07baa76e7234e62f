/** Carries the edges of unaffected files from one link to the next. */
import type { Graph, LanguageCoverage, NodeIndex } from '@gitnexus/snapshot';
import type { FileFacts } from '../../facts/file-facts.js';
import { LinkedFile, NO_NODE } from '../model.js';
import type { Program } from '../program.js';
import { editBetween, type Edit } from './edit.js';
import { affectedFiles } from './spread.js';

/** What one file's references came to. */
export interface FileLinks extends Pick<Graph, 'edges' | 'unresolved'> {
  callSites: LanguageCoverage['callSites'];
  listsMembers: boolean;
}

interface KeptFile {
  hash: string;
  facts: FileFacts;
  /** The node of each declaration by its id, and the file's own at 0. */
  nodes: NodeIndex[];
  links: FileLinks;
}

interface Kept {
  files: Map<string, KeptFile>;
  setting: string;
  foreignBases: Map<string, Set<string>>[];
  /** The families in which an import can change what another file's names mean. */
  readsImports: Set<string>;
}

/** An edit of more files than this is a checkout or a formatter's run. */
const MAX_EDITED_FILES = 64;

/** What all files depend on alike. */
function settingOf({ families }: Program, manifests: ReadonlyMap<string, string>): string {
  const shared = families.map(({ files, externalTypes }) => [
    [...files.keys()],
    [...externalTypes].map(([path, { file, name, typeParameters }]) => [path, file.path, name, typeParameters.length]),
  ]);
  return JSON.stringify([[...manifests], shared]);
}

function editsSince(kept: Kept, { files }: Program): Map<LinkedFile, Edit> | undefined {
  const edited = files.filter(({ path, hash }) => kept.files.get(path)!.hash !== hash);
  if (edited.length > MAX_EDITED_FILES) return undefined;
  const edits = new Map<LinkedFile, Edit>();
  for (const file of edited) {
    const { hash, facts } = kept.files.get(file.path)!;
    const before = new LinkedFile(file.path, hash, file.language, file.family, facts);
    if (kept.readsImports.has(file.family.name) && `${before.specifiers()}` !== `${file.specifiers()}`)
      return undefined;
    const edit = editBetween(before, file);
    if (!edit) return undefined;
    edits.set(file, edit);
  }
  return edits;
}

/** The method names that can now be called through other foreign types than before. */
function redispatched(kept: Kept, { families }: Program): string[] {
  return families.flatMap(({ foreignBases: now }, at) => {
    const before = kept.foreignBases[at]!;
    return [...before.keys(), ...now.keys()].filter((name) => {
      const [was, is] = [before.get(name), now.get(name)];
      return !was || was.size !== is?.size || [...was].some((base) => !is.has(base));
    });
  });
}

/** Each old node's new position. */
function renumbering(kept: Kept, { files }: Program, edits: ReadonlyMap<LinkedFile, Edit>): NodeIndex[] {
  const moved: NodeIndex[] = [];
  for (const file of files) {
    const successors = edits.get(file)?.successors;
    kept.files.get(file.path)!.nodes.forEach((node, id) => {
      if (node === NO_NODE) return;
      moved[node] = (id === 0 ? file : successors ? successors.get(id) : file.decl(id))?.node ?? NO_NODE;
    });
  }
  return moved;
}

/** False if a node is gone, and the links are then spoilt. */
function renumber({ edges, unresolved }: FileLinks, moved: readonly NodeIndex[]): boolean {
  for (const edge of edges) {
    edge.from = moved[edge.from]!;
    edge.to = moved[edge.to]!;
    if (edge.from === NO_NODE || edge.to === NO_NODE) return false;
  }
  return unresolved.every((site) => (site.from = moved[site.from]!) !== NO_NODE);
}

export class LinkMemory {
  /** How many files the last link took over unchanged. */
  reused = 0;
  private kept: Kept | undefined;
  private readsImports = new Set<string>();

  /** The links that still hold in `program`, whose nodes are numbered. Until `keep`, nothing is remembered. */
  recall(program: Program, manifests: ReadonlyMap<string, string>): Map<LinkedFile, FileLinks> {
    const { kept } = this;
    this.kept = undefined;
    const links = new Map<LinkedFile, FileLinks>();
    const edits = kept?.setting === settingOf(program, manifests) ? editsSince(kept, program) : undefined;
    const everyFile = program.families.flatMap(({ files }) => [...files.values()]);
    const affected = kept && edits && affectedFiles(everyFile, edits, redispatched(kept, program));
    if (kept && affected) {
      const moved = renumbering(kept, program, edits);
      for (const file of program.files) {
        const last = kept.files.get(file.path)!.links;
        if (!affected.has(file) && !last.listsMembers && renumber(last, moved)) links.set(file, last);
      }
    }
    this.reused = links.size;
    return links;
  }

  keep(program: Program, manifests: ReadonlyMap<string, string>, links: ReadonlyMap<LinkedFile, FileLinks>): void {
    const files = new Map<string, KeptFile>();
    for (const file of program.files) {
      const { path, hash, facts, node, decls } = file;
      files.set(path, { hash, facts, nodes: [node, ...decls.map((decl) => decl.node)], links: links.get(file)! });
    }
    for (const { name, readsImports } of program.families) if (readsImports) this.readsImports.add(name);
    const foreignBases = program.families.map((family) => family.foreignBases);
    this.kept = { files, foreignBases, setting: settingOf(program, manifests), readsImports: this.readsImports };
  }
}
