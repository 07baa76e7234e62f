import { addTo } from '../../base/grouping.js';
import { baseName, folderOf, joinPath, nearestTo } from '../../base/paths.js';
import { Space } from '../../facts/index.js';
import { inCode, PLAIN_NAME } from '../conventions.js';
import type { Language, ModuleResolver, Project } from '../language.js';
import { extractOutline } from './extract.js';
import type { Outline } from './table.js';

const TEST_FOLDER = /(?:^|\/)(?:tests?|specs?)\//i;

/** An import leads to the file at its path, or else to the nearest one whose path ends so. */
function modulesByPath({ sources }: Project): ModuleResolver {
  const byName = new Map<string, string[]>();
  for (const path of sources) addTo(byName, baseName(path), path);
  function find(written: string, importer: string): string | undefined {
    const [beside, end] = [joinPath(folderOf(importer), written), `/${joinPath(written)}`];
    if (sources.has(beside) && beside !== importer) return beside;
    const others = byName.get(baseName(written))?.filter((path) => `/${path}`.endsWith(end) && path !== importer);
    return nearestTo(importer, others ?? [], (path) => path);
  }
  return {
    resolve(specifier, importer) {
      const [file] = specifier.split('|').flatMap((written) => find(written, importer) ?? []);
      return file ? { file } : { external: specifier, mayBeOurs: true };
    },
  };
}

export function outlined(table: Outline): Language {
  const { name, interpreters, recognises, tests, outlinedAs = 'code' } = table;
  const grammar = table.grammar.file.replace(/\.wasm$/, '');
  return {
    name,
    extensions: Object.fromEntries(table.extensions.split(' ').map((extension) => [extension, grammar])),
    interpreters,
    recognises,
    outlinedAs,
    extract: (root, facts) => extractOutline(table, root, facts),
    isTestFile: (path) => TEST_FOLDER.test(path) || tests?.test(path) === true,
    modules: modulesByPath,
    keywords: new Set(),
    conventions: { identifier: PLAIN_NAME, spellings: ({ name }) => inCode(name.includes('-') ? name : undefined) },
    flow: 'none',
    semantics: { linksByName: table.sees, caseless: table.ignoresCase ? Space.Type | Space.Callable : undefined },
  };
}
