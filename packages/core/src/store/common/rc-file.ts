import { join } from 'node:path';
import type { ParseError } from 'jsonc-parser';
import { checkName, checkNumber } from '../../base/check-option.js';
import { readRules, type ArchitectureRule } from '../../base/architecture-rules.js';
import type { UserRules } from '../../dataflow/user-rules.js';
import { textOf } from '../../base/decode.js';
import { readRegularFile } from '../../discover/disk/bytes.js';
import { errorCode, messageOf, StoreError } from '../../base/errors.js';

export const RC_FILE = '.gitnexusrc';
const MAX_BYTES = 64 * 1024;

export interface RcSettings {
  name?: string;
  branch?: string;
  maxFileSize?: number;
  workers?: number;
  skipGit?: boolean;
  indexOnly?: boolean;
  skipAgentsMd?: boolean;
  noStats?: boolean;
  pdg?: boolean;
  taint?: UserRules;
  architecture?: ArchitectureRule[];
  /** The keys of `RETIRED_KEYS` that the file still has. */
  retiredKeys?: string[];
}

type Check = (value: unknown, source: string) => unknown;

const refuse = (message: string): never => {
  throw new StoreError('bad-option', message);
};

const expecting =
  (what: string, fits: (value: unknown) => boolean): Check =>
  (value, source) =>
    fits(value) ? value : refuse(`${source} must be ${what}.`);

const flag = expecting('true or false', (value) => typeof value === 'boolean');
const FLAGS = 'skipGit indexOnly skipAgentsMd noStats pdg';

/** Earlier versions accepted these. A file that has one still opens. */
const RETIRED_KEYS =
  'defaultBranch skills skipSkills skipFts embeddings dropEmbeddings fetchWrappers allowDuplicateName'.split(' ');

const CHECKS = new Map<string, Check>([
  ['name', checkName],
  ['branch', checkName],
  ['maxFileSize', (value, source) => checkNumber('maxFileSize', value, source)],
  ['workers', (value, source) => checkNumber('workers', value, source)],
  ['taint', (value) => value],
  ['architecture', (value, source) => readRules(value, (problem) => refuse(`${source}: ${problem}.`))],
  ...FLAGS.split(' ').map((key): [string, Check] => [key, flag]),
]);

function entriesOf(value: unknown, source: string): [string, unknown][] {
  if (typeof value !== 'object' || value === null || Array.isArray(value))
    return refuse(`${source} must hold a JSON object.`);
  return Object.entries(value);
}

async function parseJson(text: string, file: string): Promise<unknown> {
  const { parse, printParseErrorCode } = await import('jsonc-parser');
  const errors: ParseError[] = [];
  let value: unknown;
  try {
    value = parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  } catch {
    return refuse(`${file} is nested too deeply.`);
  }
  const [first] = errors;
  if (!first) return value === undefined ? {} : value;
  const line = text.slice(0, first.offset).split('\n').length;
  const cause = printParseErrorCode(first.error)
    .replace(/\B[A-Z]/g, ' $&')
    .toLowerCase();
  return refuse(`${file}:${line}: this is not JSON in UTF-8 (${cause}).`);
}

/** A repository's defaults for `analyze`: flat, or under `analyze`, which wins. */
export async function readRcFile(root: string): Promise<RcSettings> {
  const file = join(root, RC_FILE);
  let bytes: Buffer | undefined;
  try {
    bytes = readRegularFile(file, MAX_BYTES);
  } catch (error) {
    if (errorCode(error) === 'ENOENT') return {};
    refuse(`${file} cannot be read: ${errorCode(error) === 'ELOOP' ? 'it is a symbolic link' : messageOf(error)}.`);
  }
  if (!bytes) return refuse(`${file} is larger than ${MAX_BYTES / 1024} KB.`);

  const flat = entriesOf(await parseJson(textOf(bytes), file), file);
  const nested = flat
    .filter(([key]) => key === 'analyze')
    .flatMap(([, value]) => entriesOf(value, `"analyze" in ${file}`));
  const given = [...flat.filter(([key]) => key !== 'analyze' && key !== '$schema'), ...nested];
  const retiredKeys = RETIRED_KEYS.filter((retired) => given.some(([key]) => key === retired));
  const checked = given
    .filter(([key]) => !retiredKeys.includes(key))
    .map(([key, value]) => {
      const check = CHECKS.get(key);
      if (!check)
        return refuse(
          `${file} has the unknown key ${JSON.stringify(key)}. Known keys: ${[...CHECKS.keys()].sort().join(', ')}.`,
        );
      return [key, value === null ? undefined : check(value, `"${key}" in ${file}`)];
    });
  const settings = { ...Object.fromEntries(checked), retiredKeys } as RcSettings;
  const problem =
    settings.taint !== undefined && (await import('../../dataflow/user-rules.js')).problemInRules(settings.taint);
  return problem ? refuse(`${file}: ${problem}.`) : settings;
}
