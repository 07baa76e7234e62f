import { readFileSync, readdirSync } from 'node:fs';

interface Case {
  path: string;
  files: Record<string, string>;
  expect: { nodes?: string[]; edges?: string[]; noEdges?: string[] };
}

const folder = new URL('../languages/', import.meta.url);

/** Each language keeps small programs under `cases/`, with model-labelled edges that they must and must not give. */
export const CASES: Case[] = readdirSync(folder, { recursive: true, encoding: 'utf8' })
  .map((path) => path.replaceAll('\\', '/'))
  .filter((path) => /\/cases\/.*\.json$/.test(path))
  .sort()
  .map((path) => ({ ...JSON.parse(readFileSync(new URL(path, folder), 'utf8')), path }));
