/** The words of each text file, and those among them that it leaves unexplained. */
import { termsOfText, type TextKind } from '@gitnexus/snapshot';
import { FactsBuilder } from '../facts/builder.js';
import type { FileDraft } from '../facts/drafts.js';
import { pack } from '../facts/pack.js';
import { outlinesOf } from '../frameworks/contracts/formats.js';
import type { Language, SourceText } from '../languages/language.js';
import { languageOf } from '../languages/registry.js';
import type { FlatTree } from '../syntax/flat-tree.js';
import { paintFacts, withoutDeclarations } from '../text/explain.js';
import { isDocument, isMinified, textKindOf } from '../text/kinds.js';
import { markOf } from '../text/marks.js';
import { markupRegions, paintDocTypes, plainRegions } from '../text/prose.js';
import { Region } from '../text/regions.js';
import { packLoose, scanWords } from '../text/scan.js';
import { syntaxRegions } from '../text/syntax-regions.js';

/** An outline proves no use, so only its declarations are explained. */
function wordsOfOutline(text: string, file: FileDraft, kind: TextKind) {
  const regions = plainRegions(text);
  paintFacts(regions, text, { ...file, refs: [] });
  const { words, loose } = scanWords(text, regions);
  return { kind, words, loose: packLoose(loose) };
}

export function wordsOfSource(text: string, tree: FlatTree, file: FileDraft, language: Language) {
  const { semantics, embeddedIn, outlinedAs, conventions } = language;
  if (outlinedAs) return wordsOfOutline(text, file, outlinedAs);
  const hostKind = embeddedIn ?? (semantics.callableFiles ? 'template' : undefined);
  const regions = syntaxRegions(tree, text, hostKind && regionsOf(hostKind, text));
  if (conventions.docTypes) paintDocTypes(regions, text, conventions.docTypes);
  paintFacts(regions, text, file);
  const { words, loose } = scanWords(text, regions, semantics.caseless !== undefined);
  return { kind: embeddedIn ?? 'source', words, loose: packLoose(withoutDeclarations(loose, text, regions, file)) };
}

function regionsOf(kind: TextKind, text: string): Uint8Array {
  if (kind === 'prose') return new Uint8Array(text.length).fill(Region.Prose);
  return kind === 'template' ? markupRegions(text) : plainRegions(text);
}

/** Packed facts that hold only words. A source file that was skipped comes here too. */
export function extractWords({ path, text: written }: SourceText): Uint8Array {
  // UTF-16 without a byte order mark still shows its names.
  const text = written.replaceAll('\0', '');
  const kind = isMinified(path, () => text) ? 'prose' : languageOf(path, text) ? 'unread' : textKindOf(path);
  const { words, loose } = scanWords(text, regionsOf(kind, text));
  const outlines = outlinesOf({ path, text }, false);
  const lineCount = outlines ? text.trimEnd().split(/\r\n?|\n/).length : 0;
  return pack(new FactsBuilder().file, {
    kind,
    mark: markOf(path, text),
    words,
    terms: isDocument(path, kind, text) ? termsOfText(text) : undefined,
    loose: packLoose(loose),
    outlines,
    lineCount,
  });
}
