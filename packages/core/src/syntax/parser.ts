import { Language, Parser } from 'web-tree-sitter';
import { flatTree, type FlatTree, type GrammarNames } from './flat-tree.js';
import { copyFromHeap } from './heap-copy.js';
import { startRuntime, type Heap } from './runtime.js';

const PARSE_BUDGET_MS = 20_000;

/** Gives the wasm of a grammar, by the name that a language's `grammars.json` gives it. */
export type GrammarLoader = (grammar: string) => Promise<Uint8Array>;

/** A loaded grammar. `parse` gives no tree only when time ran out: broken text yields ERROR nodes. */
interface Grammar {
  names: GrammarNames;
  parse(source: string): FlatTree | undefined;
}

/** A property key is the very string that a literal in the source is, so comparing the two reads no characters. */
const interned = (name: string | null): string => Object.keys({ [name ?? '']: true })[0]!;

function namesOf(language: Language): GrammarNames {
  const types = Array.from({ length: language.nodeTypeCount }, (_, id) => interned(language.nodeTypeForId(id)));
  return {
    types,
    isChild: Uint8Array.from(types, (type, id) => Number(language.nodeTypeIsNamed(id) && !type.endsWith('comment'))),
    fields: Array.from(language.fields, interned),
  };
}

function parseWith(parser: Parser, heap: Heap, names: GrammarNames, source: string): FlatTree | undefined {
  const deadline = performance.now() + PARSE_BUDGET_MS;
  const tree = parser.parse(source, null, { progressCallback: () => performance.now() > deadline });
  if (!tree) {
    // Otherwise the parser resumes this file when it is given the next.
    parser.reset();
    return undefined;
  }
  try {
    const { nodes, depth } = copyFromHeap(tree, heap.buffer);
    return flatTree({ nodes, depth, hasErrors: tree.rootNode.hasError }, source, names);
  } finally {
    tree.delete();
  }
}

/** Parses text into flat trees, loading each grammar when it is first needed. */
export class SourceParser {
  private readonly grammars = new Map<string, Promise<Grammar>>();

  constructor(private readonly loadGrammar: GrammarLoader) {}

  async parse(grammar: string, source: string): Promise<FlatTree | undefined> {
    return (await this.open(grammar)).parse(source);
  }

  /** Loads a grammar, for a caller that must parse without waiting. */
  open(grammar: string): Promise<Grammar> {
    if (!this.grammars.has(grammar)) this.grammars.set(grammar, this.load(grammar));
    return this.grammars.get(grammar)!;
  }

  private async load(grammar: string): Promise<Grammar> {
    const heap = await startRuntime();
    const language = await Language.load(await this.loadGrammar(grammar));
    const parser = new Parser().setLanguage(language);
    const names = namesOf(language);
    return { names, parse: (source) => parseWith(parser, heap, names, source) };
  }
}
