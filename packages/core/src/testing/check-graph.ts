import { loadGrammar } from '../assets.js';
import { textOf } from '../base/decode.js';
import { buildGraph, type GraphInput } from '../engine/build-graph.js';
import { extractFile } from '../engine/extract.js';
import { extractWords } from '../engine/words.js';
import { languageOf, librarySources, readManifests } from '../languages/registry.js';
import { SourceParser } from '../syntax/parser.js';
import { faultsIn } from './expectations.js';

export { describeGraph } from './expectations.js';

export const parser = new SourceParser(loadGrammar);

const libraryFacts = new Map();

async function extracted(source) {
  const extraction = await extractFile(parser, source);
  if ('skipped' in extraction) throw new Error(`${source.path}: ${extraction.skipped.detail}`);
  return { path: source.path, hash: '', facts: extraction.facts };
}

export const searched = (source) => ({ path: source.path, hash: '', facts: extractWords(source) });

/** Extracts a program given as `{ path: text }`, with no disk or store. */
export async function inputOf(program: Record<string, string>): Promise<GraphInput> {
  const sources = Object.entries(program).map(([path, text]) => ({ path, text: textOf(Buffer.from(text)) }));
  const files = await Promise.all(sources.filter(({ path, text }) => languageOf(path, text)).map(extracted));
  const texts = sources.filter(({ path, text }) => !languageOf(path, text)).map(searched);
  for (const source of librarySources(sources.flatMap(({ path, text }) => languageOf(path, text)?.name ?? []))) {
    if (!libraryFacts.has(source.path)) libraryFacts.set(source.path, await extracted(source));
    files.push(libraryFacts.get(source.path));
  }
  const byPath = new Map(sources.map(({ path, text }) => [path, text]));
  const manifests = await readManifests([...byPath.keys()], async (paths) =>
    paths.map((path) => [path, byPath.get(path)]),
  );
  return { files, texts, manifests, skipped: [] };
}

export async function graphOf(program: Record<string, string>) {
  const graph = buildGraph(await inputOf(program));
  return { ...graph, edges: [...graph.edges] };
}

/** Asserts that every line of `expected` holds of the program's graph, and no line of `absent`. */
export async function check(program: Record<string, string>, expected: string[], absent: string[] = []): Promise<void> {
  const lines = [...expected, ...absent.map((line) => `no ${line}`)];
  expect(faultsIn(buildGraph(await inputOf(program)), program, lines)).toEqual([]);
}
