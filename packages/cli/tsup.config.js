import { bundle } from '../../scripts/bundle.mjs';
import { withEngine } from '../../scripts/engine-build.mjs';
import { hookBundle } from '../../scripts/hook-build.mjs';

// Every library that is not in `dependencies` is inlined: one file loads several times faster than their many.
const cli = withEngine({
  ...bundle,
  entry: { gitnexus: 'src/gitnexus.ts' },
  dts: false,
  // The hooks are built at the same time.
  clean: ['!hooks/**', '!skills/**'],
  // For the CommonJS libraries.
  banner: { js: "const require = process.getBuiltinModule('node:module').createRequire(import.meta.url);" },
  esbuildOptions(options) {
    // jsonc-parser's default entry cannot be bundled.
    options.alias = { 'jsonc-parser': 'jsonc-parser/lib/esm/main.js' };
  },
});

export default [cli, hookBundle()];
