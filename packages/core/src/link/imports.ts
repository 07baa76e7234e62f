/** IMPORTS edges, from file to file. */
import type { ExprId } from '../facts/file-facts.js';
import { ImportColumn } from '../facts/layout.js';
import { Op, RefFlag } from '../facts/vocabulary.js';
import type { ModuleTarget } from '../languages/language.js';
import { CERTAIN, type EdgeSet } from './edge-set.js';
import { evaluate, lookUp } from './evaluate.js';
import { implicitImportsOf } from './implicit-imports.js';
import { FILE_SCOPE, NO_NODE, type LinkedFile } from './linked-file.js';
import type { Ref } from './rows.js';
import { MAX_FILES_PER_IMPORT } from './reads/resolver.js';
import { scopeTable } from './table.js';
import { Kind, type Hit } from './values.js';

function addImport(from: LinkedFile, to: LinkedFile | undefined, flags: RefFlag, line: number, edges: EdgeSet): void {
  if (!to || to === from || to.node === NO_NODE) return;
  const reason = flags & RefFlag.TypeOnly ? 'type' : flags & RefFlag.Lazy ? 'lazy' : 'static';
  edges.add('IMPORTS', from.node, to.node, CERTAIN, reason, line);
}

function importedFiles(target: ModuleTarget): readonly string[] {
  if ('file' in target) return [target.file];
  if ('oneOf' in target) return target.oneOf;
  const files = ('namespace' in target && target.files) || [];
  return files.length > MAX_FILES_PER_IMPORT ? [] : files;
}

/** The files of ours that a file's imports lead to. */
export function* importsOf(file: LinkedFile): Generator<{ target: LinkedFile; flags: RefFlag; line: number }> {
  const { family, facts } = file;
  const { imports } = facts;
  for (let id = 1; id <= imports.count; id++) {
    const module = family
      .resolver(file.language)
      .resolve(facts.string(imports.get(id, ImportColumn.Specifier)), file.path);
    for (const path of module ? importedFiles(module) : []) {
      const target = family.files.get(path);
      if (target)
        yield { target, flags: imports.get(id, ImportColumn.Flags), line: imports.get(id, ImportColumn.Line) };
    }
  }
}

export function addImportEdges(file: LinkedFile, edges: EdgeSet): void {
  for (const { target, flags, line } of importsOf(file)) addImport(file, target, flags, line, edges);
}

function isInLargePackage(file: LinkedFile, expr: ExprId): boolean {
  const object = file.facts.op(expr) === Op.Member ? evaluate(file, file.facts.a(expr)) : undefined;
  return object?.kind === Kind.Module && (object.files?.length ?? 0) > MAX_FILES_PER_IMPORT;
}

const isAutoImported = (file: LinkedFile, name: ExprId): boolean =>
  file.semantics.defaultExport !== undefined &&
  implicitImportsOf(file).length > 0 &&
  !scopeTable(file, FILE_SCOPE).has(file.facts.string(file.facts.a(name)));

/** For a name that came in with its whole namespace or package. */
export function addImportsByUse({ file, expr, line }: Ref, hits: readonly Hit[], edges: EdgeSet): void {
  for (const { members, receiver } of hits) {
    const source = receiver ? undefined : members[0]?.binding.decl?.canonical.file;
    if (!source || source === file) continue;
    if (file.facts.op(expr) === Op.Name && (file.semantics.importsByUse || isAutoImported(file, expr)))
      addImport(file, source, RefFlag.Lazy, line, edges);
    else if (isInLargePackage(file, expr)) addImport(file, source, RefFlag.None, line, edges);
  }
}

/** An imported name leads to a file too: the module that it is, or is taken from, or else the file that declares it. */
export function addImportedName(ref: Ref, edges: EdgeSet): void {
  const { file, expr, line } = ref;
  const { facts } = file;
  const object = facts.op(expr) === Op.Member ? facts.a(expr) : 0;
  const source = evaluate(file, object);
  const isDirect = facts.op(object) === Op.Import;
  const flags = ref.flags | (isDirect ? facts.imports.get(facts.a(object), ImportColumn.Flags) : 0);
  for (const { members, value } of lookUp(file, expr)) {
    if (value?.kind === Kind.Module) addImport(file, value.file, flags, line, edges);
    else if (source.kind === Kind.Module && source.file) addImport(file, source.file, flags, line, edges);
    else if (source.kind !== Kind.Union || !isDirect)
      addImport(file, members[0]?.binding.decl?.canonical.file, flags, line, edges);
  }
}
