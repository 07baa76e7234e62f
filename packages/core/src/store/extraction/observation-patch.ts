/** An observation as its differences from another. One lists every file, and an edit changes few. */
import type { Survey } from '../../discover/disk/survey.js';
import type { Observation } from './observe.js';

/** Stretches of the earlier list, and new items. */
type ListPatch<Item> = ([start: number, end: number] | { item: Item })[];

export interface ObservationPatch extends Omit<Observation, 'survey'> {
  survey: Omit<Survey, 'files' | 'watched'>;
  files: ListPatch<Survey['files'][number]>;
  watched: ListPatch<Survey['watched'][number]>;
  /** They are then left out, as they may name thousands of files. */
  hasSameGitAnswers: boolean;
}

function patchOfList<Item>(
  before: readonly Item[],
  after: readonly Item[],
  keyOf: (item: Item) => string,
): ListPatch<Item> {
  const patch: ListPatch<Item> = [];
  let positions: Map<string, number> | undefined;
  let next = 0;
  for (const item of after) {
    const isNext = next < before.length && keyOf(before[next]!) === keyOf(item);
    const at = isNext ? next : (positions ??= new Map(before.map((one, at) => [keyOf(one), at]))).get(keyOf(item));
    const last = patch.at(-1);
    if (at === undefined || (before[at] !== item && JSON.stringify(before[at]) !== JSON.stringify(item)))
      patch.push({ item });
    else if (Array.isArray(last) && last[1] === at) last[1]++;
    else patch.push([at, at + 1]);
    if (at !== undefined) next = at + 1;
  }
  return patch;
}

function patchedList<Item>(before: readonly Item[], patch: ListPatch<Item>): Item[] {
  const list: Item[] = [];
  for (const part of patch) {
    if (!Array.isArray(part)) list.push(part.item);
    else for (let at = part[0]; at < part[1]; at++) list.push(before[at]!);
  }
  return list;
}

export function patchOf({ survey: before }: Observation, after: Observation): ObservationPatch {
  const { files, watched, ...survey } = after.survey;
  const hasSameGitAnswers = JSON.stringify(survey.gitAnswers) === JSON.stringify(before.gitAnswers);
  return {
    ...after,
    survey: hasSameGitAnswers ? { ...survey, gitAnswers: undefined } : survey,
    hasSameGitAnswers,
    files: patchOfList(before.files, files, ({ path }) => path),
    watched: patchOfList(before.watched, watched, ([path]) => path),
  };
}

export function patched({ survey: before }: Observation, patch: ObservationPatch): Observation {
  const { files, watched, hasSameGitAnswers, ...rest } = patch;
  const { gitAnswers } = hasSameGitAnswers ? before : rest.survey;
  const lists = { files: patchedList(before.files, files), watched: patchedList(before.watched, watched) };
  return { ...rest, survey: { ...rest.survey, ...lists, gitAnswers } };
}
