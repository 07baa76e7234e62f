/** The names that a file's project imports for it. */
import { Space } from '../facts/vocabulary.js';
import type { ImplicitImport } from '../languages/language.js';
import { valueOfHits } from './bindings.js';
import { findMember } from './members.js';
import type { LinkedFile } from './linked-file.js';
import { findInModule } from './modules.js';
import { hitsOf } from './names.js';
import { memberTable } from './table.js';
import { Kind, valueHit, type Hit, type Value } from './values.js';

export const implicitImportsOf = ({ family, language, path }: LinkedFile): readonly ImplicitImport[] =>
  family.resolver(language).implicitImports(path);

function hitsAtPath(dotted: string, user: LinkedFile): readonly Hit[] {
  let hits: readonly Hit[] = [valueHit(user.family.root.module)];
  for (const segment of dotted.split('.')) hits = findMember(valueOfHits(hits), segment, Space.Type, user);
  return hits;
}

function findIn(source: Value, name: string, spaces: Space, user: LinkedFile): readonly Hit[] {
  // Importing a namespace brings in its types, but not the namespaces inside it.
  if (source.kind === Kind.Module) return findInModule(source, name, spaces, user).filter(({ value }) => !value);
  if (source.kind !== Kind.Type || source.of.kind !== Kind.Instance) return [];
  return hitsOf(memberTable(source.of.decl).find(name, spaces), spaces);
}

function findInFiles(
  imports: readonly ImplicitImport[],
  name: string,
  spaces: Space,
  user: LinkedFile,
): readonly Hit[] {
  for (const { name: file, alias } of imports) {
    const module = alias === undefined || alias === name ? user.family.module({ file }) : undefined;
    if (module?.kind !== Kind.Module) continue;
    if (alias && module.file!.semantics.callableFiles) return [valueHit(module)];
    const hits = findInModule(module, alias ? user.semantics.defaultExport! : name, spaces, user);
    if (hits.length > 0) return hits;
  }
  return [];
}

export function findImplicitlyImported(file: LinkedFile, name: string, spaces: Space): readonly Hit[] {
  const imports = implicitImportsOf(file);
  if (imports[0]?.isFile) return findInFiles(imports, name, spaces, file);
  const aliased = imports.find(({ alias }) => alias === name);
  if (aliased && spaces !== Space.Extension) return hitsAtPath(aliased.name, file);
  const sources = new Set(imports.filter(({ alias }) => alias === undefined).map((each) => each.name));
  return [...sources].flatMap((source) => findIn(valueOfHits(hitsAtPath(source, file)), name, spaces, file));
}
