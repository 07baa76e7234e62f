/** From a path as an import writes it to the source file that it means. */
import { joinPath } from '../../shared/paths.js';

const TYPED_FIRST = ['.ts', '.tsx', '.js', '.jsx', '.d.ts', '.mts', '.mjs', '.cts', '.cjs', '.vue', '.svelte'];
const PLAIN_FIRST = ['.js', '.jsx', ...TYPED_FIRST];
/** The sources that compile to each extension. */
const SOURCE_EXTENSIONS: Record<string, string[]> = {
  '.js': ['.ts', '.tsx', '.js', '.jsx', '.d.ts'],
  '.jsx': ['.tsx', '.jsx'],
  '.mjs': ['.mts', '.mjs', '.d.mts'],
  '.cjs': ['.cts', '.cjs', '.d.cts'],
};

/** The file or folder index at `path`. JavaScript importers prefer JavaScript where both exist. */
export function findSource(
  sources: ReadonlySet<string>,
  path: string,
  preferPlain = false,
  folderOnly = false,
): string | undefined {
  const extensions = preferPlain ? PLAIN_FIRST : TYPED_FIRST;
  const first = (stem: string, endings: readonly string[]): string | undefined => {
    const ending = endings.find((each) => sources.has(stem + each));
    return ending === undefined ? undefined : stem + ending;
  };
  if (!folderOnly) {
    const written = /\.[cm]?jsx?$/.exec(path)?.[0] ?? '';
    const compiled = SOURCE_EXTENSIONS[written];
    if (sources.has(path) && (preferPlain || !compiled)) return path;
    const file = (compiled && first(path.slice(0, -written.length), compiled)) ?? first(path, extensions);
    if (file) return file;
  }
  return first(joinPath(path, 'index'), extensions);
}
