import js from '@eslint/js';
import nx from '@nx/eslint-plugin';
import globals from 'globals';
import typescript from 'typescript-eslint';

/** What each package may import, by the tag in its package.json. */
const MAY_IMPORT = {
  lock: [],
  snapshot: [],
  skills: [],
  'editor-config': [],
  core: ['snapshot', 'lock'],
  augment: ['snapshot', 'lock', 'skills'],
  adapter: ['augment', 'editor-config', 'skills'],
  mcp: ['core'],
  web: ['core'],
  cli: ['*'],
};

/** These also run in a browser. */
const PORTABLE = [
  'packages/core/src/{syntax,facts,languages,link,frameworks,derive,dataflow,engine,tools,browser}/**/*.ts',
  'packages/core/src/discover/{content-rules,default-skips,file-kinds,ignore-rules}.ts',
  'packages/web/src/**/*.{ts,tsx}',
  'packages/snapshot/src/**/*.ts',
];
const TESTS = ['**/*.test.ts', '**/testing/**'];

export default typescript.config(
  { ignores: ['**/dist', '**/fixtures', '.nx', '.gitnexus'] },
  js.configs.recommended,
  typescript.configs.recommended,
  { languageOptions: { globals: globals.node }, rules: { eqeqeq: 'error' } },
  {
    files: ['packages/*/src/**/*.{ts,tsx}'],
    ignores: TESTS,
    plugins: { '@nx': nx },
    rules: {
      '@nx/enforce-module-boundaries': [
        'error',
        {
          checkDynamicDependenciesExceptions: ['@gitnexus/.*'],
          depConstraints: Object.entries(MAY_IMPORT).map(([sourceTag, onlyDependOnLibsWithTags]) => ({
            sourceTag,
            onlyDependOnLibsWithTags,
          })),
        },
      ],
    },
  },
  {
    files: PORTABLE,
    ignores: [...TESTS, 'packages/snapshot/src/disk/**'],
    rules: {
      'no-restricted-imports': [
        'error',
        { patterns: ['node:*', '@gitnexus/snapshot/disk', '@gitnexus/lock', '**/store/**'] },
      ],
      'no-restricted-globals': ['error', 'process', 'Buffer'],
    },
  },
  // The settings are plain checks, and the browser shares their defaults.
  { files: ['packages/core/src/browser/indexing/size-limit.ts'], rules: { 'no-restricted-imports': 'off' } },
  { files: TESTS, languageOptions: { globals: globals.jest } },
);
