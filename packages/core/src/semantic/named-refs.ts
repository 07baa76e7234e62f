/** The references of the product's code, by name. */
import { addTo } from '../base/grouping.js';
import { RefColumn, ROLE_BITS } from '../facts/layout.js';
import { DeclFlag, Role } from '../facts/vocabulary.js';
import type { Family } from '../link/family.js';
import type { LinkedFile } from '../link/linked-file.js';
import { Ref, type Decl } from '../link/rows.js';
import { defineListing } from '../link/reads/directory.js';
import { hashOfText, keyOf } from '../link/reads/keys.js';

export function isInTest(decl: Decl | undefined): boolean {
  while (decl && !decl.is(DeclFlag.Test)) decl = decl.parent;
  return decl !== undefined;
}

export function refsIn(file: LinkedFile, names: ReadonlySet<string>): Ref[] {
  file.readWhole();
  const { refs, strings } = file.facts;
  const isWanted = strings.map((text) => names.has(text));
  const found: Ref[] = [];
  for (let id = 1; id <= refs.count; id++) if (isWanted[refs.get(id, RefColumn.Name)]) found.push(new Ref(file, id));
  return found;
}

/** How a file refers to a name. */
export enum Use {
  /** Where it is listed: in any way but the two below. */
  Any = 1,
  Call = 2,
  Store = 4,
}

const USES = [Use.Any, Use.Call, Use.Store];

/** Each name that a file of the product refers to, once for each of its uses. */
const REFERENCES = defineListing({
  name: 'references in product code',
  list(file, add) {
    if (file.isLibrary || file.isTest) return;
    const { refs, strings } = file.facts;
    const uses = new Uint8Array(strings.length);
    for (let id = 1; id <= refs.count; id++) {
      const role: Role = refs.get(id, RefColumn.RoleAndFlags) & ((1 << ROLE_BITS) - 1);
      const isStore = (role === Role.Write || role === Role.ReadWrite) && refs.get(id, RefColumn.Call) !== 0;
      uses[refs.get(id, RefColumn.Name)]! |= role === Role.Call ? Use.Call : isStore ? Use.Store : Use.Any;
    }
    uses.forEach((bits, name) => {
      if (bits === 0) return;
      const hash = hashOfText(strings[name]!);
      for (const use of USES) if (bits & use) add(keyOf(hash, use), 0);
    });
  },
  promise: (file) => file.hash,
});

/** By path, each with those of the names that it may use so. No file is loaded. */
export function filesUsing({ directory }: Family, names: Iterable<string>, use: Use): [LinkedFile, string[]][] {
  const found = new Map<LinkedFile, string[]>();
  for (const name of new Set(names)) {
    const hash = hashOfText(name);
    const uses = use === Use.Any ? USES : [use];
    const files = uses.flatMap((one) => directory.rows(REFERENCES, keyOf(hash, one), (file) => file));
    for (const file of files) if (found.get(file)?.at(-1) !== name) addTo(found, file, name);
  }
  return [...found].sort(([a], [b]) => a.position - b.position);
}
