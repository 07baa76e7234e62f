import { extensionOf, isManifest, languageOf } from '../languages/registry.js';

/** So that an answer can say what the index does not cover. A language with an extractor is never looked up here. */
const EXTENSIONS: Record<string, string> = {
  astro: '.astro',
  c: '.c .h',
  clojure: '.clj .cljs .cljc',
  cobol: '.cob .cbl',
  cpp: '.cc .cpp .cxx .hh .hpp .hxx',
  csharp: '.cs',
  dart: '.dart',
  elixir: '.ex .exs',
  elm: '.elm',
  erlang: '.erl .hrl',
  fortran: '.f90 .f95 .f03',
  fsharp: '.fsi .fsx',
  go: '.go',
  groovy: '.groovy',
  haskell: '.hs',
  java: '.java',
  julia: '.jl',
  kotlin: '.kt .kts',
  lua: '.lua',
  nim: '.nim',
  'objective-c': '.m .mm',
  ocaml: '.ml .mli',
  perl: '.pl .pm',
  php: '.php',
  powershell: '.ps1 .psm1',
  r: '.r',
  ruby: '.rb',
  rust: '.rs',
  scala: '.scala',
  shell: '.sh .bash .zsh',
  solidity: '.sol',
  svelte: '.svelte',
  swift: '.swift',
  'visual-basic': '.vb',
  vue: '.vue',
  zig: '.zig',
};

const byExtension = new Map(
  Object.entries(EXTENSIONS).flatMap(([name, list]) => list.split(' ').map((extension) => [extension, name] as const)),
);

const MAX_MANIFEST_BYTES = 8 * 1024 * 1024;

/** Written by `setup --project`. As a skipped file it would cast doubt on every symbol that shares a word with it. */
const OWN_HOOK = /(?:^|\/)\.\w+\/hooks\/gitnexus-\w+\.cjs$/;

export const isIndexable = (path: string): boolean =>
  (languageOf(path) !== undefined && !OWN_HOOK.test(path)) || isManifest(path);

export const unsupportedLanguageOf = (path: string): string | undefined =>
  languageOf(path) ? undefined : byExtension.get(extensionOf(path));

/** The limit is there to keep generated source out. A manifest that is left out would break every import. */
export const sizeLimitOf = (path: string, maxFileBytes: number): number =>
  languageOf(path) ? maxFileBytes : MAX_MANIFEST_BYTES;
