/** IMPORTS edges, from file to file. */
import { ImportColumn } from '../facts/layout.js';
import { Op, RefFlag } from '../facts/vocabulary.js';
import { CERTAIN, type EdgeSet } from './edge-set.js';
import { evaluate, lookUp } from './evaluate.js';
import { NO_NODE, type LinkedFile, type Ref } from './model.js';
import { Kind, type Hit } from './values.js';

function addImport(from: LinkedFile, to: LinkedFile | undefined, flags: RefFlag, line: number, edges: EdgeSet): void {
  if (!to || to === from || to.node === NO_NODE) return;
  const reason = flags & RefFlag.TypeOnly ? 'type' : flags & RefFlag.Lazy ? 'lazy' : 'static';
  edges.add('IMPORTS', from.node, to.node, CERTAIN, reason, line);
}

export function addImportEdges(file: LinkedFile, edges: EdgeSet): void {
  const { family, facts } = file;
  const { imports } = facts;
  for (let id = 1; id <= imports.count; id++) {
    const target = family
      .resolver(file.language)
      .resolve(facts.string(imports.get(id, ImportColumn.Specifier)), file.path);
    const paths = !target ? [] : 'file' in target ? [target.file] : 'namespace' in target ? (target.files ?? []) : [];
    for (const path of paths) {
      addImport(
        file,
        family.files.get(path),
        imports.get(id, ImportColumn.Flags),
        imports.get(id, ImportColumn.Line),
        edges,
      );
    }
  }
}

/** For a bare name that may have come in with its whole namespace. */
export function addImportsByUse({ file, expr, line }: Ref, hits: readonly Hit[], edges: EdgeSet): void {
  if (!file.semantics.importsByUse || file.facts.op(expr) !== Op.Name) return;
  for (const { members, receiver } of hits) {
    if (!receiver) addImport(file, members[0]?.binding.decl?.canonical.file, RefFlag.Lazy, line, edges);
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
    else addImport(file, members[0]?.binding.decl?.canonical.file, flags, line, edges);
  }
}
