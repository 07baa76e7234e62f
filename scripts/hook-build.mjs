// What a package needs to install editor hooks: each hook as one CJS file in dist/hooks, and the skills in dist/skills.
import { cpSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { bundle } from './bundle.mjs';

const packages = fileURLToPath(new URL('../packages', import.meta.url));

export function copySkills() {
  rmSync('dist/skills', { recursive: true, force: true });
  cpSync(join(packages, 'skills/skills'), 'dist/skills', { recursive: true });
}

/** A tsup config for the hooks of the named adapters. CJS, because an ESM entry costs a fifth of a Node start. */
export const hookBundle = (adapters = ['cursor', 'claude', 'antigravity']) => ({
  ...bundle,
  entry: Object.fromEntries(
    adapters.map((name) => [`hooks/gitnexus-${name}`, join(packages, `adapter-${name}/src/hook.ts`)]),
  ),
  format: 'cjs',
  dts: false,
  splitting: false,
  noExternal: [/^(?!node:)/],
  minifySyntax: true,
  banner: {
    js: '#!/usr/bin/env node\n// The GitNexus editor hook (MIT). Written by `gitnexus setup`; edits are overwritten.',
  },
  define: { 'import.meta.dirname': '__dirname' },
  esbuildOptions(options) {
    // jsonc-parser's default entry cannot be bundled.
    options.mainFields = ['module', 'main'];
  },
  onSuccess: async () => copySkills(),
});
