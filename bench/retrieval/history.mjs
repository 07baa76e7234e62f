// Turns a repository's history into questions with known answers.
import { existsSync, mkdtempSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { run } from '../../scripts/run.mjs';

const SOURCE_FILE = /\.([cm]?[jt]sx?|py|go|rs|java|kt|cs|rb|php|swift|dart|c|h|cc|cpp|hpp)$/;
/** A sweep over more files than this is hit by nearly any answer. */
const MAX_SOURCE_FILES = 10;

const git = (cwd, ...args) => run('git', ['-c', 'core.quotePath=false', ...args], { cwd });

/** Takes `<path or URL>@<commit>`. */
export function parseSource(argument) {
  const [, location, commit] = /^(.+)@([0-9a-f]{7,40})$/.exec(argument) ?? [];
  if (!location) throw new Error(`${argument} does not end in @<commit hash>.`);
  return { location: existsSync(location) ? resolve(location) : location, commit, name: basename(location, '.git') };
}

/** A clone for one tool to walk through, so that the user's own checkout is never moved. */
export function cloneInto(scratch, location) {
  const folder = join(mkdtempSync(join(scratch, 'clone-')), 'repo');
  git(scratch, 'clone', '--quiet', '--no-checkout', '--', location, folder);
  return folder;
}

export const checkOut = (folder, commit) => git(folder, 'checkout', '--quiet', '--force', '--detach', commit);

/** For each file, the lines of the parent that the commit replaces, deletes or inserts after. */
export function changedLines(folder, { hash, parent, changed }) {
  const linesOf = (path) => {
    const diff = git(
      folder,
      '--literal-pathspecs',
      'diff',
      '--no-ext-diff',
      '--no-color',
      '-U0',
      parent,
      hash,
      '--',
      path,
    );
    return [...diff.matchAll(/^@@ -(\d+)(?:,(\d+))? /gm)].flatMap(([, first, count = 1]) =>
      Array.from({ length: Math.max(1, count) }, (_, at) => Number(first) + at),
    );
  };
  return new Map(changed.map((path) => [path, new Set(linesOf(path))]));
}

/** The last `count` commits that edit or delete a source file, after leaving out the newest `skip`; oldest first. */
export function questionsOf(folder, commit, { count, skip }) {
  const format = '--format=%x00%H %P%n%s';
  const log = git(folder, 'log', '--no-merges', '--no-renames', '--diff-filter=MD', '--name-only', format, commit);
  return log
    .split('\0')
    .slice(1)
    .map((entry) => {
      const [hashes, subject, ...paths] = entry.split('\n');
      const [hash, parent] = hashes.split(' ');
      return { hash, parent, subject, changed: paths.filter((path) => SOURCE_FILE.test(path)) };
    })
    .filter(({ subject, changed }) => subject.trim() && changed.length > 0 && changed.length <= MAX_SOURCE_FILES)
    .slice(skip, skip + count)
    .reverse();
}
