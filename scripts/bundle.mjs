// What the packages' tsup configs share. Workspace packages are inlined, so each package installs alone.
import { copyFileSync, existsSync, mkdirSync, readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const root = fileURLToPath(new URL('..', import.meta.url));
const languages = join(root, 'packages/core/src/languages');

export const bundle = {
  format: 'esm',
  target: 'node20',
  platform: 'node',
  tsconfig: join(root, 'tsconfig.json'),
  removeNodeProtocol: false,
  silent: true,
  // tsup's declaration build sets an option that TypeScript 6 deprecates.
  dts: process.env.SKIP_DTS ? false : { entry: 'src/index.ts', compilerOptions: { ignoreDeprecations: '6.0' } },
};

/** Every grammar that a language folder's `grammars.json` names: a file of an npm package, or one in that folder. */
export function grammars() {
  return readdirSync(languages).flatMap((folder) => {
    const manifest = join(languages, folder, 'grammars.json');
    if (!existsSync(manifest)) return [];
    return Object.entries(JSON.parse(readFileSync(manifest, 'utf8'))).map(([name, grammar]) => ({
      ...grammar,
      name,
      path: join(grammar.package ? join(root, 'node_modules', grammar.package) : join(languages, folder), grammar.file),
    }));
  });
}

export function copyGrammars(dist) {
  mkdirSync(join(dist, 'grammars'), { recursive: true });
  for (const { name, path } of grammars()) copyFileSync(path, join(dist, 'grammars', `${name}.wasm`));
}
