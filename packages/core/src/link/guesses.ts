import { isCallable } from './bindings.js';
import { callAt } from './calls.js';
import type { Family } from './family.js';
import { NO_NODE, type Decl, type Ref } from './model.js';
import { acceptsCount } from './overloads.js';
import { addTo } from './table.js';
import { UNKNOWN } from './values.js';

/** One plain word, such as `write` or `close`, is as likely to be some dependency's method. */
const DISTINCTIVE = /[a-z\d][A-Z]|[a-z\d]_[a-z]/;

/** Guesses a method by its name, for a receiver of unknown type, when the repository has just one that it can be. */
export class Guesser {
  private readonly byFamily = new Map<Family, Map<string, Decl[]>>();

  guess({ file, name, call }: Ref): Decl | undefined {
    if (!file.semantics.guessByName || !DISTINCTIVE.test(name) || file.family.libraryNames.has(name)) return undefined;
    const candidates = (this.namesakes(file.family).get(name) ?? []).filter(
      (decl) => !decl.file.isTest || decl.file === file,
    );
    const [only] = candidates;
    if (candidates.length !== 1 || only!.label !== 'Method' || !isCallable(only)) return undefined;
    return acceptsCount(only!, callAt(file, call, UNKNOWN)) ? only : undefined;
  }

  private namesakes(family: Family): Map<string, Decl[]> {
    let byName = this.byFamily.get(family);
    if (!byName) {
      this.byFamily.set(family, (byName = new Map()));
      for (const file of family.files.values()) {
        for (const decl of file.decls) if (decl.node !== NO_NODE) addTo(byName, decl.name, decl);
      }
    }
    return byName;
  }
}
