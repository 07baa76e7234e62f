/** What an area is called: where its symbols lie, in the repository's own words. */
import { splitWords, type GraphNode } from '@gitnexus/snapshot';
import { folderOf } from '../languages/shared/paths.js';
import type { Area } from './areas.js';
import { UniqueTitles } from './titles.js';

export interface AreaLabel {
  label: string;
  keywords: string[];
  description: string;
}

/** Path segments that come from a build layout, and say nothing about the code. */
const LAYOUT_SEGMENT =
  /^(?:src|source|sources|lib|libs|pkg|packages|crates|internal|include|main|index|mod|__init__|java|kotlin|com|org)$/i;
const PLAIN_WORDS = new Set('get set new and for from the with has impl init'.split(' '));
const KEYWORD_COUNT = 5;
/** Keywords come from an area's leading symbols only. */
const KEYWORD_SOURCES = 60;

function increment<K>(counts: Map<K, number>, key: K, by = 1): void {
  counts.set(key, (counts.get(key) ?? 0) + by);
}

/** How many of the area's members lie in each file, and under each folder but the root. */
function placesOf(nodes: readonly GraphNode[], { members }: Area): Map<string, number> {
  const files = new Map<string, number>();
  for (const member of members) increment(files, nodes[member]!.filePath);
  const places = new Map<string, number>();
  for (const [file, count] of files) for (let path = file; path; path = folderOf(path)) increment(places, path, count);
  return places;
}

function wordsOfPlace(path: string, isFile: boolean, segmentCount: number): string {
  const segments = (isFile ? path.replace(/\.[^/]*$/, '') : path)
    .split('/')
    .filter((part) => !LAYOUT_SEGMENT.test(part));
  const words = new Set(segments.slice(-segmentCount).flatMap(splitWords));
  return [...words].map((word) => word.replace(/^./u, (first) => first.toUpperCase())).join(' ');
}

/** The words of each area's names that other areas use least. */
function keywordsOf(nodes: readonly GraphNode[], areas: readonly Area[]): string[][] {
  const areasWithWord = new Map<string, number>();
  const counts = areas.map(({ leaders }) => {
    const words = new Map<string, number>();
    for (const leader of leaders.slice(0, KEYWORD_SOURCES)) {
      for (const word of splitWords(nodes[leader]!.name)) {
        if (!PLAIN_WORDS.has(word) && !/^[a-z\d]{1,2}$/.test(word)) increment(words, word);
      }
    }
    for (const word of words.keys()) increment(areasWithWord, word);
    return words;
  });
  return counts.map((words) =>
    [...words]
      .map(([word, count]) => ({ word, score: count * Math.log(1 + areas.length / areasWithWord.get(word)!) }))
      .sort((a, b) => b.score - a.score)
      .slice(0, KEYWORD_COUNT)
      .map(({ word }) => word),
  );
}

export function labelAreas(nodes: readonly GraphNode[], areas: readonly Area[]): AreaLabel[] {
  const places = areas.map((area) => placesOf(nodes, area));
  const sizeOfPlace = new Map<string, number>();
  for (const counts of places) for (const [path, count] of counts) increment(sizeOfPlace, path, count);
  const files = new Set(nodes.filter((node) => node.label === 'File').map((node) => node.filePath));
  const keywords = keywordsOf(nodes, areas);
  const titles = new UniqueTitles();

  return areas.map(({ members, leaders }, at) => {
    // The best place holds most of the area and little else. Among equals, a folder beats its only file.
    const fit = ([path, count]: [string, number]) =>
      count / (members.length + sizeOfPlace.get(path)!) - (files.has(path) ? 1e-9 : 0);
    const [place, count] = [...places[at]!].reduce((best, each) => (fit(each) > fit(best) ? each : best));
    const names = leaders.slice(0, 3).map((leader) => nodes[leader]!.name);
    const [short, long] = [2, 3].map((segments) => wordsOfPlace(place, files.has(place), segments) || names[0]!);
    const share = count === members.length ? 'all' : `${count} of them`;
    return {
      label: titles.take(short!, long!, `${short} (${names[0]})`),
      keywords: keywords[at]!,
      description: `${members.length} symbols around ${names.join(', ')}; ${share} in ${place}`,
    };
  });
}
