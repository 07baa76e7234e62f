import { existsSync, statSync, type Dirent } from 'node:fs';
import { homedir } from 'node:os';
import { join, relative, resolve, sep } from 'node:path';
import { checkoutAt, enclosingCheckout, realPath, type Checkout } from '@gitnexus/snapshot/disk';
import { byPath } from '../../base/order.js';
import { textOf } from '../../base/decode.js';
import { readRegularFile } from './bytes.js';
import { readContent, surveyed } from './content.js';
import { askGit } from './git.js';
import { IgnoreRules } from '../ignore-rules.js';
import { readGitConfig, readHead, watchRefs, type GitConfig } from './revision.js';
import { isListing, Stamper, UNSETTLED } from './stamps.js';
import {
  driftOf,
  onlySearched,
  type DiscoverySettings,
  type Drift,
  type GitAnswers,
  type Survey,
  type SurveyedFile,
} from './survey.js';
import { walk, type GitIgnores, type Tree, type TreeEntry } from '../walk.js';

const MAX_IGNORE_FILE_BYTES = 1024 * 1024;
/** A read that failed with one of these may work next time, though the file is the same. */
const PASSING_ERRORS = new Set<unknown>(['EBUSY', 'EMFILE', 'ENFILE', 'EAGAIN', 'EIO', 'ESTALE']);
const NO_IGNORES: GitIgnores = { rules: new IgnoreRules(), tracked: new Set() };

function kindOf(entry: Dirent, folder: string): TreeEntry['kind'] {
  if (entry.isFile()) return 'file';
  if (entry.isDirectory()) return 'folder';
  if (!entry.isSymbolicLink()) return 'other';
  try {
    return statSync(join(folder, entry.name)).isDirectory() ? 'folder-link' : 'link';
  } catch {
    return 'link';
  }
}

function readIgnoreFile(file: string, stamper: Stamper): string | undefined {
  stamper.watch(file);
  try {
    const bytes = readRegularFile(file, MAX_IGNORE_FILE_BYTES);
    return bytes && textOf(bytes);
  } catch {
    return undefined;
  }
}

/** The rules that a checkout has outside its own files: the user's, then those of `info/exclude`. */
function excludeRules(
  top: string,
  checkout: Checkout,
  config: GitConfig,
  place: { below?: string; above?: string },
  stamper: Stamper,
): IgnoreRules {
  const usual = join(process.env.XDG_CONFIG_HOME || join(homedir(), '.config'), 'git/ignore');
  const global = resolve(top, config.excludesFile?.replace(/^~(?=[\\/])/, homedir) ?? usual);
  return [global, join(checkout.commonDir, 'info/exclude')].reduce(
    (rules, file) => rules.with(readIgnoreFile(realPath(file), stamper), place),
    new IgnoreRules(config.ignoreCase),
  );
}

async function askTrackedButIgnored(top: string): Promise<string[]> {
  const answer = await askGit(top, ['ls-files', '-z', '--cached', '--ignored', '--exclude-standard']);
  return answer?.split('\0') ?? [];
}

function withFolders(paths: readonly string[], folder = ''): Set<string> {
  const tracked = new Set<string>();
  for (const path of paths) {
    // The path itself is added as a folder too, in case it is a submodule.
    tracked.add(folder + path).add(`${folder}${path}/`);
    for (const slash of path.matchAll(/\//g)) tracked.add(folder + path.slice(0, slash.index + 1));
  }
  return tracked;
}

async function askAbout(root: string): Promise<GitAnswers> {
  const [head, config, trackedButIgnored] = await Promise.all([
    readHead(root),
    readGitConfig(root),
    askTrackedButIgnored(root),
  ]);
  return { ...head, config, trackedButIgnored };
}

type GitFacts = Pick<Survey, 'head' | 'remoteUrl' | 'gitProblem' | 'gitAnswers'> & {
  ignores: GitIgnores;
  isSparse?: boolean;
};

/** Nothing for a plain folder, which includes one that the checkout around it ignores. */
async function readGitFacts(root: string, stamper: Stamper, earlier?: GitAnswers): Promise<GitFacts | undefined> {
  const checkout = enclosingCheckout(root);
  if (!checkout) return undefined;
  watchRefs(checkout, stamper);
  stamper.watch(join(checkout.commonDir, 'config'));
  stamper.watch(join(checkout.gitDir, 'index'));
  const gitAnswers = earlier ?? (await askAbout(root));
  const { head, gitProblem, config, trackedButIgnored } = gitAnswers;

  const steps = relative(checkout.top, root).split(sep).filter(Boolean);
  const pathFrom = (depth: number): string => steps.slice(depth).reduce((path, step) => `${path}${step}/`, '');
  let rules = excludeRules(checkout.top, checkout, config, { above: pathFrom(0) }, stamper);
  for (let depth = 0; depth < steps.length; depth++) {
    const file = join(checkout.top, ...steps.slice(0, depth), '.gitignore');
    rules = rules.with(readIgnoreFile(file, stamper), { above: pathFrom(depth) });
  }
  if (steps.length > 0 && rules.verdict('') === 'ignored') return undefined;
  const isSparse = existsSync(join(checkout.gitDir, 'info/sparse-checkout'));
  return {
    head,
    gitProblem,
    gitAnswers,
    isSparse,
    remoteUrl: steps.length === 0 ? config.remoteUrl : undefined,
    ignores: { rules, tracked: withFolders(trackedButIgnored) },
  };
}

type FilesByPath = ReadonlyMap<string, SurveyedFile>;

/** `earlier` holds only while the rules are the same. */
async function listWorkingTree(
  root: string,
  settings: DiscoverySettings,
  earlier?: { gitAnswers: GitAnswers; files: FilesByPath },
) {
  const stamper = new Stamper();
  const facts = settings.useGit ? await readGitFacts(root, stamper, earlier?.gitAnswers) : undefined;
  const { ignores, ...git }: GitFacts = facts ?? { ignores: NO_IGNORES, head: { commit: '' } };
  const tree: Tree = {
    isCheckout: facts !== undefined,
    ignores: settings.useGitignore ? ignores : undefined,
    wasIndexed: earlier && ((path) => earlier.files.has(path) && !earlier.files.get(path)!.leftOut),
    readIgnoreFile: (path) => readIgnoreFile(join(root, path), stamper),
    list(folder) {
      const path = resolve(root, folder);
      if (settings.excluded.includes(path) && folder !== '') return [];
      return stamper.list(path).map((entry) => ({ name: entry.name, kind: kindOf(entry, path) }));
    },
    nestedCheckout(folder) {
      const top = join(root, folder);
      const checkout = checkoutAt(top);
      if (!checkout) return undefined;
      const ignores = async (): Promise<GitIgnores> => {
        if (!settings.useGit) return NO_IGNORES;
        stamper.watch(join(checkout.gitDir, 'index'));
        const [config, tracked] = await Promise.all([readGitConfig(top), askTrackedButIgnored(top)]);
        return {
          rules: excludeRules(top, checkout, config, { below: folder }, stamper),
          tracked: withFolders(tracked, folder),
        };
      };
      return { kind: checkout.kind, ignores };
    },
  };
  return { ...(await walk(tree)), ...git, revision: git.head, watched: stamper.watched };
}

const rulesOf = ({ watched }: Pick<Survey, 'watched'>): string =>
  JSON.stringify(watched.filter(([, stamp]) => !isListing(stamp)));

/** Git takes longer than the listing, so it is not asked again for a file that came or went. */
async function listAgain(
  root: string,
  settings: DiscoverySettings,
  files: FilesByPath,
  previous?: Survey,
  drift?: Drift,
) {
  if (previous?.gitAnswers && !previous.gitProblem && !drift!.hasOtherRules) {
    const listing = await listWorkingTree(root, settings, { gitAnswers: previous.gitAnswers, files });
    // The new file may be an ignore file.
    if (rulesOf(listing) === rulesOf(previous)) return listing;
  }
  return listWorkingTree(root, settings);
}

/** Lists and hashes the working files. Whatever `previous` knew, and still has the same stamp, is not read again. */
export async function surveyWorkingTree(
  root: string,
  settings: DiscoverySettings,
  previous?: Survey,
  drift = previous && driftOf(root, previous),
): Promise<Survey> {
  const stamper = new Stamper();
  const surveyFile = (path: string, leftOut: SurveyedFile['leftOut'], before?: SurveyedFile): SurveyedFile => {
    if (before?.stamp && before.leftOut === leftOut && !drift!.files.has(before)) return before;
    const stamp = stamper.stamp(root + sep + path);
    const found = onlySearched(surveyed(path, readContent(root, path, settings.maxFileBytes)), leftOut);
    return { ...found, stamp: PASSING_ERRORS.has(found.skip?.detail) ? UNSETTLED : stamp };
  };
  if (previous && !drift!.isRelisted) {
    const files = previous.files.map((file) => (file.blob ? file : surveyFile(file.path, file.leftOut, file)));
    return { ...previous, settings, files };
  }

  const known = new Map(previous?.files.map((file) => [file.path, file]));
  const { paths, ignored, isSparse, ...listing } = await listAgain(root, settings, known, previous, drift);
  const files = paths.map((path) => surveyFile(path, ignored.has(path) ? 'ignored' : undefined, known.get(path)));
  if (isSparse) {
    const { surveyAbsentFiles } = await import('./sparse.js');
    for (const file of await surveyAbsentFiles(root, new Set(paths), known)) files.push(file);
    files.sort(byPath);
  }
  return { ...listing, settings, files };
}
