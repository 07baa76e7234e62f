import { encodeSnapshot, type SkippedFile } from '@gitnexus/snapshot';
import { textOf } from '../../base/decode.js';
import { beyondSearch, MAX_SEARCHED_BYTES, readingOf, unreadable, type Reading } from '../../discover/content-rules.js';
import { buildGraph, type GraphInput } from '../../engine/build-graph.js';
import { extractFile } from '../../engine/extract.js';
import { extractWords } from '../../engine/words.js';
import type { SourceText } from '../../languages/language.js';
import { languageOf, librarySources, readManifests } from '../../languages/registry.js';
import type { ExtractedFile } from '../../semantic/index.js';
import { SourceParser, type GrammarLoader } from '../../syntax/parser.js';
import { MAX_SOURCE_MB, MAX_TEXT_MB } from './limits.js';
import { listFiles, type GivenFile } from './listing.js';
import { memoryHost, type MemoryHost } from './memory-host.js';
import { maxFileBytesOf } from './size-limit.js';

export interface IndexProgress {
  stage: 'parsing' | 'linking';
  done: number;
  total: number;
}

interface IndexOptions {
  loadGrammar: GrammarLoader;
  onProgress?(progress: IndexProgress): void;
  /** Sees the facts, which the host does not keep. */
  onExtracted?(input: GraphInput): void;
  /** Is told which files will be read, and up to what size, so that it can get them all or fail. */
  load?(files: GivenFile[], maxBytes: number): Promise<void>;
}

/** A grammar that is loaded is never freed, so a second index must not load it again. */
const parsers = new WeakMap<GrammarLoader, SourceParser>();

async function read(file: GivenFile, maxFileBytes: number | undefined): Promise<Reading & { text?: string }> {
  if (file.size > MAX_SEARCHED_BYTES) return beyondSearch(file.path);
  try {
    const bytes = await file.read();
    const reading = readingOf(file.path, bytes, maxFileBytes);
    return reading ? { ...reading, text: textOf(bytes) } : {};
  } catch (error) {
    return { skip: unreadable(file.path, error) };
  }
}

function checkSize(files: readonly GivenFile[], ignored: ReadonlySet<string>): void {
  if (!files.some(({ path }) => languageOf(path) && !ignored.has(path))) {
    throw new Error('There is no source file here in a language that GitNexus indexes.');
  }
  const read = files.filter(({ size }) => size <= MAX_SEARCHED_BYTES);
  const sources = read.filter(({ path }) => languageOf(path) && !ignored.has(path));
  for (const [what, counted, limit] of [
    ['source', sources, MAX_SOURCE_MB],
    ['text', read, MAX_TEXT_MB],
  ] as const) {
    const megabytes = Math.ceil(counted.reduce((sum, { size }) => sum + size, 0) / 2 ** 20);
    if (megabytes <= limit) continue;
    throw new Error(
      `This is ${megabytes} MB of ${what}, and an index in memory holds at most ${limit} MB. Use \`gitnexus analyze\`.`,
    );
  }
}

/** Indexes files in memory. */
export async function indexFiles(given: readonly GivenFile[], options: IndexOptions): Promise<MemoryHost> {
  const listing = await listFiles(given);
  const maxFileBytes = await maxFileBytesOf(given);
  const byPath = new Map(given.map((file) => [file.path, file]));
  const wanted = listing.paths.map((path) => byPath.get(path)!);
  checkSize(wanted, listing.ignored);
  await options.load?.(
    wanted.filter(({ size }) => size <= MAX_SEARCHED_BYTES),
    MAX_SEARCHED_BYTES,
  );
  // Some hosts tell a file's size only with its content.
  checkSize(wanted, listing.ignored);

  const parser = parsers.get(options.loadGrammar) ?? new SourceParser(options.loadGrammar);
  parsers.set(options.loadGrammar, parser);
  const texts = new Map<string, string>();
  const files: ExtractedFile[] = [];
  const skipped: SkippedFile[] = listing.skipped;
  const searched: ExtractedFile[] = [];
  const languages: string[] = [];
  const search = (source: SourceText) => searched.push({ path: source.path, hash: '', facts: extractWords(source) });
  const extract = async (source: SourceText) => {
    const extraction = await extractFile(parser, source);
    if ('facts' in extraction) return files.push({ path: source.path, hash: '', facts: extraction.facts });
    skipped.push(extraction.skipped);
    return search(source);
  };
  const total = wanted.length;
  for (const [done, file] of wanted.entries()) {
    options.onProgress?.({ stage: 'parsing', done, total });
    const { path } = file;
    const { text, language, skip } = await read(file, maxFileBytes);
    const isIgnored = listing.ignored.has(path);
    if (skip && (!isIgnored || skip.isUnsearched)) skipped.push({ path, ...skip });
    if (text === undefined) continue;
    if (!isIgnored) texts.set(path, text);
    if (isIgnored || !language) search({ path, text });
    else if (languages.push(language)) await extract({ path, text });
  }
  for (const source of librarySources(languages)) await extract(source);

  options.onProgress?.({ stage: 'linking', done: total, total });
  const manifests = await readManifests([...texts.keys()], async (paths) =>
    paths.map((path) => [path, texts.get(path)!]),
  );
  const input = { files, texts: searched, manifests, skipped };
  options.onExtracted?.(input);
  const graph = buildGraph(input);
  return memoryHost(encodeSnapshot(graph), (path) => texts.get(path));
}
