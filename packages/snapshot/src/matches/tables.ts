/** How matches are stored: every word's lines by file, and the unexplained ones again by word, for hooks and walks. */
import { entryOf } from '../format/bytes.js';
import { joined, PieceWriter, tableOf, type StringPool, type TableData } from '../format/table-writer.js';
import type { Tables } from '../format/table.js';
import { codeOfMark, markOfCode } from '../marks.js';
import type { Snapshot } from '../snapshot.js';
import { FORM_BITS, TEXT_KINDS, type FileWords, type SearchedFile, type UnexplainedMatch } from './model.js';
import { linesOfWord } from './word-list.js';
import { hashOfWord } from './words.js';

const SITES_PER_RECORD = 16;

const shiftFor = (recordCount: number): number => 32 - Math.log2(recordCount);

/** The top bits of a hash pick the record, and each site repeats the rest. */
function encodeUnexplained(files: readonly FileWords[]): TableData {
  const count = files.flatMap(({ unexplained }) => unexplained).reduce((sum, { length }) => sum + length / 2, 0);
  const recordCount = 2 ** Math.max(1, Math.floor(Math.log2(count / SITES_PER_RECORD)));
  const shift = shiftFor(recordCount);
  const sites = new PieceWriter(count);
  const lastFile = new Int32Array(recordCount);
  files.forEach(({ unexplained }, file) => {
    for (const pairs of unexplained) {
      for (let at = 0; at < pairs.length; at += 2) {
        const record = pairs[at]! >>> shift;
        sites.out.uint(pairs[at]! & (2 ** shift - 1));
        sites.out.uint(file - lastFile[record]!);
        sites.out.uint(pairs[at + 1]!);
        sites.appendTo(record);
        lastFile[record] = file;
      }
    }
  });
  return sites.finish(recordCount);
}

export function encodeMatches(files: readonly FileWords[], reach: Uint8Array, texts: StringPool) {
  return {
    searchedFiles: tableOf(files, (out, { path, kind, family, isTest, mark }) => {
      out.text(path);
      out.uint(TEXT_KINDS.indexOf(kind) * 2 + Number(isTest));
      out.uint(texts.idOf(family));
      out.uint(codeOfMark(mark));
    }),
    wordLists: joined(files.map(({ words }) => words)),
    unexplained: encodeUnexplained(files),
    reach: joined([reach]),
  };
}

export function matchReader(tables: Tables): Pick<Snapshot, 'matches' | 'unexplained' | 'reach'> {
  const known = new Map<number, SearchedFile>();
  function fileAt(position: number): SearchedFile {
    if (!known.has(position)) {
      const record = tables.searchedFiles.record(position);
      const [path, code, family] = [record.text(), record.uint(), tables.texts.text(record.uint())];
      const mark = markOfCode(record.uint());
      known.set(position, { path, kind: entryOf(TEXT_KINDS, code >>> 1), family, isTest: code % 2 === 1, mark });
    }
    return known.get(position)!;
  }

  return {
    reach: (node) => tables.reach.byteAt(node),
    matches(word) {
      const hash = hashOfWord(word);
      const found = [];
      for (let file = 0; file < tables.wordLists.count; file++) {
        for (const match of linesOfWord(tables.wordLists, file, hash)) found.push({ file: fileAt(file), ...match });
      }
      return found;
    },
    unexplained(word) {
      const hash = hashOfWord(word);
      const shift = shiftFor(tables.unexplained.count);
      const wanted = hash & (2 ** shift - 1);
      const found: UnexplainedMatch[] = [];
      for (let record = tables.unexplained.record(hash >>> shift), file = 0; record.hasMore;) {
        const rest = record.uint();
        file += record.uint();
        const site = record.uint();
        if (rest === wanted)
          found.push({ file: fileAt(file), line: site >>> FORM_BITS, form: site % (1 << FORM_BITS) });
      }
      return found;
    },
  };
}
