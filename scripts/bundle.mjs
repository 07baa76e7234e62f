// What the packages' tsup configs share. Workspace packages are inlined, so each package installs alone.
import { copyFileSync, existsSync, mkdirSync, readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const root = fileURLToPath(new URL('..', import.meta.url));
const languages = join(root, 'packages/core/src/languages');

const DECLARATIONS = {
  // tsup reads `paths` from the package's folder unless it is given this option, which TypeScript 6 deprecates.
  baseUrl: root,
  ignoreDeprecations: '6.0',
  // `npm run typecheck` checks the source once, for all packages.
  noCheck: true,
};

export const bundle = {
  format: 'esm',
  target: 'node20',
  platform: 'node',
  tsconfig: join(root, 'tsconfig.json'),
  removeNodeProtocol: false,
  silent: true,
  dts: process.env.SKIP_DTS ? false : { entry: 'src/index.ts', compilerOptions: DECLARATIONS },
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
