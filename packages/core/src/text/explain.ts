/**
 * Subtracts a file's facts from its words. What is left was skipped by the extractor, lost to a syntax error, or lies
 * in a string, and answers list it as unexplained. So a gap in an extractor needs no code of its own.
 */
import { Form, hashOfWord, wordOf, wordsIn } from '@gitnexus/snapshot';
import { addTo } from '../base/grouping.js';
import type { FileDraft, RefDraft, ScopeDraft } from '../facts/drafts.js';
import { isTopic } from '../facts/offers.js';
import { BindingFlag, DeclKind, Op, RefFlag, Role, ScopeKind } from '../facts/vocabulary.js';
import type { Span } from '../syntax/node.js';
import { Region, type Regions } from './regions.js';
import type { LooseWord } from './scan.js';

const bare = (text: string): string => text.replace(/[^\p{L}\p{N}]/gu, '').toLowerCase();

/** Paints the tokens of references and declarations. Call it before locals are resolved, which drops their references. */
export function paintFacts(regions: Regions, text: string, { refs, decls }: FileDraft): void {
  const paint = (name: string, start: number, end: number): void => {
    // A token may stand for more than its name, and then explains nothing.
    if ((end - start === name.length && text.startsWith(name, start)) || bare(text.slice(start, end)) === bare(name))
      regions.fill(Region.Explained, start, end);
  };
  // An extension's name is a use of its type, which only a reference explains.
  for (const { name, nameToken, kind } of decls)
    if (nameToken && kind !== DeclKind.Extension) paint(name, nameToken.start, nameToken.end);
  // `{ name }` is a key and a value. Its key stays in doubt unless a reference speaks for it too.
  const isKey = ({ expr, role }: RefDraft): boolean => expr.op === Op.Member && role !== Role.Read;
  const keys = new Set(refs.flatMap((ref) => (ref.flags & RefFlag.Shorthand && isKey(ref) ? ref.start : [])));
  for (const ref of refs) {
    const { name, start, end, expr, flags } = ref;
    if (expr.op === Op.Unknown || (flags & RefFlag.Shorthand && isKey(ref))) continue;
    paint(name, start, end);
    if (flags & RefFlag.Shorthand && expr.op === Op.Name && !keys.has(start)) regions[start] = Region.Key;
  }
}

type Place = Pick<LooseWord, 'hash' | 'start'> & { isShared?: boolean };
type Stretch = Pick<Span, 'start' | 'end'>;

function stretchOf(scope: ScopeDraft | undefined): Stretch {
  while (scope && !scope.decl) scope = scope.parent;
  return scope?.decl?.span ?? { start: 0, end: Infinity };
}

const RENAMED = / as (\w+)/g;
const AFTER_RECEIVER = /(?:[^.]\.|->|::)$/;

/** Loose words that a fact without a token may claim, each once. */
class Claims {
  readonly claimed = new Set<number>();
  private readonly byHash = new Map<number, Place[]>();

  constructor(
    private readonly text: string,
    loose: readonly Place[],
  ) {
    for (const word of loose) {
      addTo(this.byHash, word.hash, word);
    }
  }

  /** A name is declared before it is used, so the first one in the stretch is the declaration. */
  first(name: string, { start, end }: Stretch, mayBeQualified = false): void {
    const words = this.byHash.get(hashOfWord(wordOf(name) ?? '')) ?? [];
    let [at, high] = [0, words.length];
    while (at < high) {
      const middle = (at + high) >> 1;
      if (words[middle]!.start < start) at = middle + 1;
      else high = middle;
    }
    const isQualified = (word: Place) => AFTER_RECEIVER.test(this.text.slice(word.start - 2, word.start));
    while (!mayBeQualified && at < words.length && words[at]!.start < end && isQualified(words[at]!)) at++;
    const word = words[at];
    if (word && word.start < end && !word.isShared) this.claimed.add(words.splice(at, 1)[0]!.start);
  }
}

/** The words of the modules' paths, by line. A path that is loaded later may stand for what that module exports. */
function importedWords({ imports }: FileDraft): (word: LooseWord) => boolean {
  const byLine = new Map<number, Map<number, RefFlag>>();
  for (const { specifier, line, flags } of imports) {
    if (!byLine.has(line)) byLine.set(line, new Map());
    for (const word of wordsIn(specifier)) byLine.get(line)!.set(hashOfWord(word), flags);
  }
  return ({ line, hash, form }) => {
    const flags = byLine.get(line)?.get(hash);
    return flags !== undefined && !(flags & RefFlag.Lazy && form === Form.String);
  };
}

/** Takes out what facts declare without a token: variables, parameters, namespaces and the paths of imports. */
export function withoutDeclarations(
  loose: readonly LooseWord[],
  text: string,
  regions: Regions,
  file: FileDraft,
): LooseWord[] {
  const isImported = importedWords(file);
  const left = loose.filter((word) => !isImported(word));
  // A parameter that is also a property has the property's token.
  const declared = file.decls.flatMap(({ kind, nameToken }) =>
    kind === DeclKind.Variable && nameToken
      ? { hash: hashOfWord(wordOf(nameToken.text) ?? ''), start: nameToken.start, isShared: true }
      : [],
  );
  const claimable = [...left.filter(({ start }) => regions[start] === Region.Code), ...declared];
  const claims = new Claims(
    text,
    claimable.sort((a, b) => a.start - b.start),
  );
  let renamed: Set<string | undefined> | undefined;
  const isRenamed = (name: string): boolean =>
    (renamed ??= new Set(Array.from(text.matchAll(RENAMED), (match) => match[1]))).has(name);
  for (const { name, nameToken, span, kind } of file.decls)
    if (name && !nameToken && kind !== DeclKind.Extension) claims.first(name, span, true);
  // Inner scopes come later, and claim first.
  for (const scope of file.scopes.toReversed()) {
    if (isTopic(scope.namespace)) continue;
    const stretch = stretchOf(scope);
    for (const word of wordsIn(scope.namespace ?? '').slice(-1)) claims.first(word, stretch, true);
    for (const [name, bindings] of scope.bindings ?? []) {
      for (const { decl, flags } of bindings) {
        if (decl || (scope.kind === ScopeKind.Type && !(flags & BindingFlag.TypeParameter))) continue;
        // Other aliases have their token already, and would claim a use.
        if (!(flags & BindingFlag.Alias) || isRenamed(name)) claims.first(name, stretch);
      }
    }
  }
  return left.filter(({ start }) => !claims.claimed.has(start));
}
