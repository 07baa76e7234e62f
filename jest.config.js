import { readFileSync } from 'node:fs';

const { paths } = JSON.parse(readFileSync(new URL('tsconfig.json', import.meta.url), 'utf8')).compilerOptions;

export default {
  roots: ['<rootDir>/packages'],
  testMatch: ['**/src/**/*.test.ts'],
  modulePathIgnorePatterns: ['/dist/', '/fixtures/'],
  extensionsToTreatAsEsm: ['.ts'],
  transform: {
    '\\.ts$': [
      '@swc/jest',
      { jsc: { parser: { syntax: 'typescript' }, target: 'es2022', experimental: { keepImportAttributes: true } } },
    ],
  },
  moduleNameMapper: {
    ...Object.fromEntries(Object.entries(paths).map(([name, [source]]) => [`^${name}$`, `<rootDir>/${source}`])),
    '^(\\.{1,2}/.*)\\.js$': '$1',
  },
  testEnvironment: '<rootDir>/scripts/jest-environment.mjs',
  globalSetup: '<rootDir>/scripts/jest-setup.mjs',
  maxWorkers: '100%',
  testTimeout: 120_000,
};
