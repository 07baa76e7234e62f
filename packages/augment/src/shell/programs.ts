// What the programs that agents call do to code: search it, read it or change it.
import type { ToolAction } from '../events.js';
import { has, readArguments, valuesOf, type ValueOptions } from './options.js';
import type { SimpleCommand } from './split.js';

export type Activity = Exclude<ToolAction, { kind: 'shell' }> | { kind: 'move-head' };

const CONTEXT = 'regexp file max-count after-context before-context';
const GREP: ValueOptions = {
  short: 'efmABCdD',
  long: `${CONTEXT} context include exclude exclude-dir exclude-from label binary-files devices directories`,
};
const SEARCHERS: Record<string, ValueOptions> = {
  grep: GREP,
  egrep: GREP,
  fgrep: GREP,
  ugrep: GREP,
  'git grep': { short: 'efmABC', long: `${CONTEXT} context max-depth threads` },
  rg: {
    short: 'efmABCgtTjMErd',
    long:
      `${CONTEXT} context glob iglob type type-not type-add threads max-columns max-depth max-filesize encoding ` +
      'replace color colors sort sortr ignore-file pre pre-glob engine path-separator context-separator',
  },
  ag: { short: 'mABCGgpW', long: 'ignore ignore-dir file-search-regex depth max-count path-to-ignore width workers' },
  ack: { short: 'mABCgtT', long: 'ignore-dir ignore-file max-count type match' },
};

const GIT_MOVES_HEAD = /^(commit|merge|rebase|cherry-pick|revert|pull|checkout|switch|reset|am|bisect)$/;
const GIT_EDITS = /^(restore|stash|apply|mv|rm|clean)$/;
const EDITORS = /^(mv|cp|rm|tee|patch|apply_patch|set-content|add-content|remove-item|move-item)$/;

function search(program: string, words: string[], command: SimpleCommand): Activity[] {
  const args = readArguments(words, SEARCHERS[program] ?? GREP);
  const listsFiles = has(args, 'files', 'type-list') || (/^a/.test(program) && has(args, 'g'));
  if (listsFiles || has(args, 'v', 'invert-match', 'help', 'version')) return [];
  if (!/^a/.test(program) && has(args, 'f', 'file')) return [];
  const given = valuesOf(args, 'e', 'regexp', 'match').filter(Boolean);
  const patterns = given.length > 0 ? given : args.operands.splice(0, 1);
  const paths = [...args.operands.filter((path) => path !== '-'), ...command.reads];
  const walksFolder = program === 'git grep' || (SEARCHERS[program] === GREP && has(args, 'r', 'R', 'recursive'));
  if (command.isFed && paths.length === 0 && !walksFolder) return [];
  return patterns.length > 0 ? [{ kind: 'search', pattern: patterns.join('|'), paths }] : [];
}

const reads = (paths: string[], lines: { startLine?: number; endLine?: number } = {}): Activity[] =>
  paths.map((path) => ({ kind: 'read', path, ...lines }));

function sed(words: string[], command: SimpleCommand): Activity[] {
  const args = readArguments(words, { short: 'ef', long: 'expression file' });
  const scripts = has(args, 'e', 'expression', 'f') ? valuesOf(args, 'e', 'expression') : args.operands.splice(0, 1);
  if (has(args, 'i', 'in-place')) return [{ kind: 'edit', paths: args.operands.slice(-1) }];
  const range = has(args, 'n', 'quiet') ? /^(\d+)(?:,(\+?)(\d+|\$))?p;?$/.exec(scripts.join(';')) : null;
  const paths = [...args.operands, ...command.reads];
  if (!range) return reads(paths);
  const [, first, plus, last = first] = range;
  const startLine = Number(first);
  return reads(paths, { startLine, endLine: last === '$' ? undefined : Number(last) + (plus ? startLine : 0) });
}

function head(words: string[], command: SimpleCommand): Activity[] {
  const spelled = words.map((word, at) => (words[at - 1] === '-n' ? word : word.replace(/^-(?=\d+$)/, '-n')));
  const args = readArguments(spelled, { short: 'nc', long: 'lines bytes' });
  const count = has(args, 'c', 'bytes') ? NaN : Number(valuesOf(args, 'n', 'lines')[0] ?? 10);
  return reads([...args.operands, ...command.reads], count > 0 ? { endLine: count } : {});
}

/** PowerShell names its parameters with one dash, in any case. */
function selectString(words: string[], command: SimpleCommand): Activity[] {
  const spelled = words.map((word) => (/^-[a-z]{2}/i.test(word) ? `-${word.toLowerCase()}` : word));
  const args = readArguments(spelled, { short: '', long: 'pattern path literalpath include exclude context' });
  const pattern = valuesOf(args, 'pattern')[0] ?? args.operands.shift();
  const paths = [...valuesOf(args, 'path', 'literalpath'), ...args.operands];
  return pattern && (paths.length > 0 || !command.isFed) ? [{ kind: 'search', pattern, paths }] : [];
}

export function activitiesOf(program: string, words: string[], command: SimpleCommand): Activity[] {
  if (Object.hasOwn(SEARCHERS, program)) return search(program, words, command);
  if (program.startsWith('git ')) {
    if (GIT_MOVES_HEAD.test(program.slice(4))) return [{ kind: 'move-head' }];
    return GIT_EDITS.test(program.slice(4)) ? [{ kind: 'edit', paths: [] }] : [];
  }
  if (program === 'sed' || program === 'gsed') return sed(words, command);
  if (program === 'head') return head(words, command);
  if (program === 'select-string' || program === 'sls') return selectString(words, command);
  const operands = words.filter((word) => !/^([-+]|\d+$)/.test(word));
  if (/^(cat|bat|nl|tail|less|more|get-content|gc)$/.test(program)) return reads([...operands, ...command.reads]);
  if (program === 'perl' && words.some((word) => /^-[0-9pnlw]*i/.test(word))) return [{ kind: 'edit', paths: [] }];
  return EDITORS.test(program) ? [{ kind: 'edit', paths: /patch$/.test(program) ? [] : operands }] : [];
}
