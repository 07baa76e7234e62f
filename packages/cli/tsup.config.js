import { bundle } from '../../scripts/bundle.mjs';
import { withEngine } from '../../scripts/engine-build.mjs';
import { hookBundle } from '../../scripts/hook-build.mjs';
import { pageBundle } from '../web/page-build.js';

// Every library that is not in `dependencies` is inlined: one file loads several times faster than their many.
const cli = withEngine({
  ...bundle,
  entry: { gitnexus: 'src/gitnexus.ts' },
  dts: false,
  // The hooks and the page are built at the same time.
  clean: ['!hooks/**', '!skills/**', '!web/**'],
  // For the CommonJS libraries.
  banner: { js: "const require = process.getBuiltinModule('node:module').createRequire(import.meta.url);" },
  define: { __filename: 'import.meta.filename' },
  esbuildOptions(options) {
    options.alias = {
      // Its default entry cannot be bundled.
      'jsonc-parser': 'jsonc-parser/lib/esm/main.js',
      'string-width': './src/terminal/help-width.ts',
    };
  },
});

export default [cli, hookBundle(), pageBundle({ outDir: 'dist/web', hasServer: true })];
