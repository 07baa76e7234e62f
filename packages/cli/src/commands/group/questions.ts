import { openGroup } from '@gitnexus/core';
import { defineCommand } from '../../command.js';
import { numberFlag, PAGE_FLAGS, switchFlag, SYMBOL_FLAGS, textFlag } from '../../flags.js';
import { printGroupAnswer } from './answers.js';
import { withGroup } from './flags.js';

const SERVICE_FLAG = textFlag('Only code under this path');

export const query = defineCommand({
  flags: (parser) =>
    withGroup(parser)
      .positional('text', {
        type: 'string',
        array: true,
        demandOption: true,
        describe: 'Words that the code would use',
      })
      .options({ subgroup: textFlag('Only the members under this path'), service: SERVICE_FLAG, ...PAGE_FLAGS }),
  async run(flags) {
    const { text, subgroup, service, limit, offset } = flags;
    const group = await openGroup(flags.group);
    const result = await group.query({ search_query: text.join(' '), member: subgroup, service, limit, offset });
    printGroupAnswer('query', result, flags);
  },
});

export const impact = defineCommand({
  flags: (parser) =>
    withGroup(parser).options({
      target: textFlag('A name, Class.method or a file'),
      repo: textFlag('The member that holds it; by default the first that does', 'r'),
      direction: { ...textFlag('upstream: what depends on it; downstream: what it needs', 'd'), default: 'upstream' },
      ...SYMBOL_FLAGS,
      service: SERVICE_FLAG,
      subgroup: textFlag('Cross only into the members under this path'),
      depth: numberFlag('How many steps to follow in each member (3)', 'max-depth'),
      'cross-depth': numberFlag('How many links to cross (1)'),
      'include-tests': switchFlag('Count test code too'),
      'min-confidence': numberFlag('Leave out edges and links below this, from 0 to 1'),
      ...PAGE_FLAGS,
    }),
  async run(flags) {
    const { target, kind, service, subgroup, crossDepth, includeTests, minConfidence, limit, offset } = flags;
    const group = await openGroup(flags.group);
    const result = await group.impact({
      ...{ target, kind, service, subgroup, crossDepth, includeTests, minConfidence, limit, offset },
      member: flags.repo,
      target_uid: flags.uid,
      file_path: flags.file,
      direction: flags.direction as 'upstream' | 'downstream',
      maxDepth: flags.depth,
    });
    printGroupAnswer('impact', result, flags);
  },
});
