// The explorer as static files: the page, and the worker that holds the engine.
import { copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const here = (path) => fileURLToPath(new URL(path, import.meta.url));

/** A tsup config. With `hasServer` the page asks the server that it came from for its repositories. */
export const pageBundle = ({ outDir, hasServer, onSuccess }) => ({
  entry: { page: here('src/main.tsx'), worker: here('src/drop/worker.ts') },
  outDir,
  format: 'esm',
  platform: 'browser',
  target: 'es2023',
  tsconfig: here('tsconfig.json'),
  splitting: false,
  clean: true,
  silent: true,
  // tsup would leave the dependencies of the package that it builds in outside. The runtime needs these only in Node.
  noExternal: [/^(?!(node:)?(fs\/promises|module)$)/],
  external: [/^(node:)?(fs\/promises|module)$/],
  // Whitespace stays, for the comments from which the licence notices are written.
  minifySyntax: true,
  minifyIdentifiers: true,
  loader: { '.woff2': 'file' },
  async onSuccess() {
    const html = readFileSync(here('src/index.html'), 'utf8');
    writeFileSync(join(outDir, 'index.html'), hasServer ? html.replace('<html ', '<html data-server ') : html);
    copyFileSync(here('src/icon.svg'), join(outDir, 'icon.svg'));
    const runtime = here('../../node_modules/web-tree-sitter/web-tree-sitter.wasm');
    copyFileSync(runtime, join(outDir, 'web-tree-sitter.wasm'));
    onSuccess?.();
  },
});
