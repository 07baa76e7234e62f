import { sep } from 'node:path';
import type { SkippedFile } from '@gitnexus/snapshot';
import type { Reading } from '../content-rules.js';
import type { SkippedFolder } from '../default-skips.js';
import { hashOf } from './bytes.js';
import type { GitConfig } from './revision.js';
import { hasStamp, isListing, type Stamp } from './stamps.js';

export interface DiscoverySettings {
  /** The size limit that the user chose. */
  maxFileBytes?: number;
  useGit: boolean;
  useGitignore: boolean;
  /** Absolute paths of folders that hold our own files. */
  excluded: string[];
}

/** A file that may be text. It has a hash if it is, and can be searched. */
export interface SurveyedFile extends Reading {
  path: string;
  /** Of a working file. */
  stamp?: Stamp;
  /** Git's id of a committed file. */
  blob?: string;
  size: number;
  hash?: string;
  /** Why it is only searched, whatever it holds: `.gitnexusignore` names it, or it lies outside a sparse checkout. */
  leftOut?: 'ignored' | 'sparse';
}

export function onlySearched(file: SurveyedFile, leftOut: SurveyedFile['leftOut']): SurveyedFile {
  if (!leftOut) return file;
  const skip = file.skip?.isUnsearched && file.skip;
  return { ...file, leftOut, skip, language: undefined, isMisencoded: undefined };
}

export interface Revision {
  /** Empty without git, and before the first commit. */
  commit: string;
  branch?: string;
}

/** What git said of a checkout. It holds while git's own files and the ignore files do. */
export interface GitAnswers {
  head: Revision;
  gitProblem?: string;
  config: GitConfig;
  trackedButIgnored: string[];
}

/** Everything that an index is built from, and enough to tell cheaply that none of it has changed. */
export interface Survey {
  settings: DiscoverySettings;
  /** Sorted by path. */
  files: SurveyedFile[];
  /** Links, and folders that could not be listed. */
  skipped: SkippedFile[];
  skippedFolders: SkippedFolder[];
  /** Where the files are from, and where the checkout stands. They differ for a pinned branch. */
  revision: Revision;
  head: Revision;
  remoteUrl?: string;
  /** Why git could not be asked, in a folder that is a checkout. */
  gitProblem?: string;
  gitAnswers?: GitAnswers;
  watched: [path: string, stamp: Stamp][];
}

/** What no longer has the stamp that a survey saw. */
export interface Drift {
  /** There may be other files now. */
  isRelisted: boolean;
  /** One of git's files, or an ignore file, has changed. */
  hasOtherRules: boolean;
  files: ReadonlySet<SurveyedFile>;
}

/** One `stat` for each file, and one listing of each folder. Unlike file events, it cannot miss an edit made just before the call. */
export function driftOf(root: string, { watched, files }: Survey): Drift {
  const hasOtherRules = watched.some(([path, stamp]) => !isListing(stamp) && !hasStamp(path, stamp));
  return {
    hasOtherRules,
    isRelisted: hasOtherRules || watched.some(([path, stamp]) => isListing(stamp) && !hasStamp(path, stamp)),
    files: new Set(files.filter(({ path, stamp }) => stamp && !hasStamp(root + sep + path, stamp))),
  };
}

export const isUnchanged = ({ isRelisted, files }: Drift): boolean => !isRelisted && files.size === 0;

const contentKey = ({ hash, skip, leftOut }: SurveyedFile): string =>
  [hash, skip?.reason, skip?.detail, leftOut].join();

/** Binary files are stamped, in case they become text, and count for nothing else. */
const countedIn = ({ files }: Survey): SurveyedFile[] => files.filter(({ hash, skip }) => hash ?? skip);

/** Surveys with one fingerprint give one graph. */
export const fingerprintOf = (survey: Survey): string =>
  hashOf(JSON.stringify([countedIn(survey).map((file) => [file.path, contentKey(file)]), survey.skipped]));

/** The files that were added, edited or removed, sorted. */
export function changedPaths(before: Survey, after: Survey): string[] {
  const old = new Map(countedIn(before).map((file) => [file.path, contentKey(file)]));
  const changed: string[] = [];
  for (const file of countedIn(after)) {
    if (old.get(file.path) !== contentKey(file)) changed.push(file.path);
    old.delete(file.path);
  }
  return [...changed, ...old.keys()].sort();
}
