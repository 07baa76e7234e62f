// `hooks.json` in the GitNexus home folder. No file of a repository is ever read as settings.
import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { homeFolder } from '@gitnexus/snapshot/disk';
import { parse, printParseErrorCode, type ParseError } from 'jsonc-parser';
import { messageOf } from '../debug.js';
import { LIFECYCLE_EVENTS, type LifecycleEvent } from '../events.js';
import { resolvePath } from '../paths.js';

export interface EventSettings {
  enabled: boolean;
  command?: string;
  inject_stdout?: boolean;
  /** In seconds. */
  timeout?: number;
  commit?: boolean;
  push?: boolean;
}

export interface HookSettings {
  file: string;
  knowledge: { folder?: string; sync?: boolean };
  hooks: Record<LifecycleEvent['type'], EventSettings>;
  /** Why the file was not used. The other fields then hold the defaults. */
  problem?: string;
}

type Shape = string | { [key: string]: Shape };

const VERSION = 1;
const MAX_BYTES = 2 ** 20;
/** Editors stop the whole hook after ten seconds. */
const MAX_TIMEOUT = 8;

const EVENT = { enabled: 'boolean', command: 'string', inject_stdout: 'boolean', timeout: 'number' };
const SHAPE: Shape = {
  $schema: 'string',
  version: 'number',
  knowledge: { folder: 'string', sync: 'boolean' },
  hooks: { PreRun: EVENT, UserSubmit: EVENT, PostRun: { ...EVENT, commit: 'boolean', push: 'boolean' } },
};

function check(value: unknown, shape: Shape, path: string[]): void {
  const name = path.length > 0 ? `"${path.join('.')}"` : 'the file';
  if (typeof shape === 'string') {
    if (typeof value !== shape)
      throw new Error(`${name} must be a ${shape}, not ${JSON.stringify(value).slice(0, 40)}`);
    return;
  }
  if (typeof value !== 'object' || !value || Array.isArray(value)) throw new Error(`${name} must be an object`);
  for (const [key, inner] of Object.entries(value)) {
    const innerShape = Object.hasOwn(shape, key) ? shape[key] : undefined;
    if (!innerShape) throw new Error(`${name} has the unknown key "${key}" (known: ${Object.keys(shape).join(', ')})`);
    if (inner !== null) check(inner, innerShape, [...path, key]);
  }
}

interface Written {
  version?: number;
  knowledge?: HookSettings['knowledge'];
  hooks?: Partial<Record<LifecycleEvent['type'], Partial<EventSettings>>>;
}

function readWritten(file: string): Written {
  const stats = statSync(file, { throwIfNoEntry: false });
  if (!stats) return {};
  if (stats.size > MAX_BYTES) throw new Error('it is larger than 1 MB');
  const text = new TextDecoder('utf-8', { fatal: true }).decode(readFileSync(file));
  const errors: ParseError[] = [];
  const written = (parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true }) ?? {}) as Written;
  const [error] = errors;
  if (error) {
    const line = text.slice(0, error.offset).split('\n').length;
    throw new Error(`it is not valid JSON (line ${line}: ${printParseErrorCode(error.error)})`);
  }
  if (Number(written.version) > VERSION) throw new Error(`version ${written.version} needs a newer GitNexus`);
  check(written, SHAPE, []);
  for (const type of LIFECYCLE_EVENTS) {
    const timeout = written.hooks?.[type]?.timeout ?? 1;
    if (timeout <= 0 || timeout > MAX_TIMEOUT)
      throw new Error(`"hooks.${type}.timeout" is in seconds, above 0 and at most ${MAX_TIMEOUT}`);
  }
  return written;
}

export function readHookSettings(): HookSettings {
  const file = join(homeFolder(), 'hooks.json');
  let written: Written = {};
  let problem: string | undefined;
  try {
    written = readWritten(file);
  } catch (error) {
    problem = `${file} is ignored: ${messageOf(error)}.`;
  }
  const { knowledge, hooks } = written;
  const event = (type: LifecycleEvent['type']) => ({
    ...hooks?.[type],
    enabled: hooks?.[type]?.enabled ?? type !== 'PostRun',
  });
  return {
    file,
    problem,
    knowledge: { ...knowledge, folder: knowledge?.folder ? resolvePath(homeFolder(), knowledge.folder) : undefined },
    hooks: { PreRun: event('PreRun'), UserSubmit: event('UserSubmit'), PostRun: event('PostRun') },
  };
}
