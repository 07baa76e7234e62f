import { join } from 'node:path';
import { homeFolder, realPath } from '@gitnexus/snapshot/disk';
import type { UserRules } from '../../dataflow/user-rules.js';
import { hashOf } from '../../discover/disk/bytes.js';
import { hasStamp, Stamper, type Stamp } from '../../discover/disk/stamps.js';
import {
  driftOf,
  fingerprintOf,
  isUnchanged,
  type DiscoverySettings,
  type Drift,
  type Survey,
} from '../../discover/disk/survey.js';
import { engineBuild } from '../common/engine-build.js';
import { StoreError } from '../../base/errors.js';
import type { Place } from '../common/place.js';
import { RC_FILE, readRcFile } from '../common/rc-file.js';
import type { IndexSettings } from '../common/settings.js';

/** A survey, with everything else that decided it. */
export interface Observation {
  survey: Survey;
  fingerprint: string;
  /** Another build may know other languages, and so find other files. */
  engine: string;
  chosen: string;
  rcStamp: Stamp;
  workers?: number;
  /** Present when control and data flow are indexed. */
  pdg?: { rules?: UserRules };
  /** Content retention is `none`. */
  isWithoutText?: true;
}

export const fingerprintWith = (
  survey: Survey,
  { pdg, isWithoutText }: Pick<Observation, 'pdg' | 'isWithoutText'>,
): string => fingerprintOf(survey) + (pdg || isWithoutText ? hashOf(JSON.stringify([pdg, isWithoutText])) : '');

export const sourceBytesOf = ({ survey }: Observation): number =>
  survey.files.reduce((sum, { size, language }) => sum + (language ? size : 0), 0);

/** Less source than this is linked whole after each edit, in about the time that a layer takes. */
const LAYERED_SOURCE_BYTES = 200_000;

export const takesLayers = (observation: Observation): boolean =>
  !observation.pdg && !observation.isWithoutText && sourceBytesOf(observation) >= LAYERED_SOURCE_BYTES;

export const isObservedAs = ({ engine, chosen }: Omit<Observation, 'survey'>, settings: IndexSettings): boolean =>
  engine === engineBuild().engine && chosen === JSON.stringify(settings);

/** How the files stand now. While nothing has changed that is `previous` itself, and costs only their stamps. */
export async function observe(place: Place, chosen: IndexSettings, previous?: Observation): Promise<Observation> {
  const { path: root, storagePath } = place.entry;
  const { engine } = engineBuild();
  const rcFile = join(root, RC_FILE);
  if (previous?.engine !== engine) previous = undefined;
  const isAlike = previous && isObservedAs(previous, chosen) && hasStamp(rcFile, previous.rcStamp);
  const drift = previous && driftOf(root, previous.survey);
  if (previous && isAlike && isUnchanged(drift!)) return previous;

  const rcStamp = new Stamper().stamp(rcFile);
  const rc = await readRcFile(root);
  const maxFileSize = chosen.maxFileSize ?? rc.maxFileSize;
  const settings: DiscoverySettings = {
    maxFileBytes: maxFileSize && maxFileSize * 1024,
    useGit: !(chosen.skipGit ?? rc.skipGit),
    useGitignore: !chosen.noGitignore,
    excluded: [storagePath, realPath(homeFolder())],
  };
  const known = JSON.stringify(settings) === JSON.stringify(previous?.survey.settings) ? previous?.survey : undefined;
  const survey = await surveyPlace(place, settings, known, known && drift);
  const workers = chosen.workers ?? rc.workers;
  const pdg = (chosen.pdg ?? rc.pdg) ? { rules: rc.taint } : undefined;
  const isWithoutText = chosen.contentRetention === 'none' || undefined;
  return {
    survey,
    fingerprint: fingerprintWith(survey, { pdg, isWithoutText }),
    engine,
    chosen: JSON.stringify(chosen),
    rcStamp,
    workers,
    pdg,
    isWithoutText,
  };
}

export async function surveyPlace(
  { entry, branch }: Place,
  settings: DiscoverySettings,
  known?: Survey,
  drift?: Drift,
): Promise<Survey> {
  if (branch === undefined) {
    const { surveyWorkingTree } = await import('../../discover/disk/working-tree.js');
    return surveyWorkingTree(entry.path, settings, known, drift);
  }
  const { surveyBranch } = await import('../../discover/disk/branch-tree.js');
  const survey = await surveyBranch(entry.path, branch, settings, known);
  if (!survey) throw new StoreError('unknown-branch', `${entry.path} has no git branch "${branch}".`);
  return survey;
}
