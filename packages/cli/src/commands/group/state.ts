import { openGroup, type Group, type GroupContracts, type GroupStatus, type GroupSync } from '@gitnexus/core';
import { defineCommand } from '../../command.js';
import { PAGE_FLAGS, switchFlag, textFlag } from '../../flags.js';
import { columns, indent, more, paragraphs, tree, type Lines } from '../../terminal/layout.js';
import { print } from '../../terminal/output.js';
import { BAD, bold, count, dim, GOOD, NOTICE, number, timeAgo } from '../../terminal/style.js';
import { remarks } from '../../views/symbols.js';
import { withGroup } from './flags.js';
import { linkRow, mismatchLine, notices, placeIn, undetected } from './views.js';

function showStatus({
  group,
  lastSync,
  repos,
  unsupportedDetect,
  suppressedMatchStages,
  warnings,
}: GroupStatus): Lines {
  const rows = Object.entries(repos).map(([path, { registryName, missing, unresolvable, indexStale, reason }]) => [
    missing || unresolvable ? BAD : indexStale ? NOTICE : GOOD,
    path,
    dim(registryName),
    reason?.replace(/^⚠️\s*/, '') ?? '',
  ]);
  const lags = Object.values(repos).some(({ contractsStale }) => contractsStale);
  const age = lastSync ? `was written ${timeAgo(lastSync)}${lags ? ', and is out of date' : ''}` : 'is not written yet';
  return paragraphs(
    [bold(group), indent(columns(rows))],
    [
      dim(`contracts.json ${age}. Answers do not depend on it.`),
      suppressedMatchStages.length > 0 && `${NOTICE} Guessed links are left out until a sync without --exact-only.`,
      undetected(unsupportedDetect),
      notices(warnings),
    ],
  );
}

export const status = defineCommand({
  flags: withGroup,
  run: async (flags) => print(flags, await (await openGroup(flags.group)).status(), showStatus),
});

const OUTCOMES = {
  written: false,
  superseded: 'A later sync has already written contracts.json.',
  preserved: 'No member could be read, so contracts.json is as it was.',
  'no-prior-registry': 'No member could be read, so contracts.json is not written.',
} as const;

function showSync(result: GroupSync): Lines {
  const { group, contracts, crossLinks, unmatched, unmatchedCalls, mismatches, mismatchCount } = result;
  return paragraphs(
    [
      `${bold(group)}: ${count(crossLinks, 'link')} among ${count(contracts, 'contract')}`,
      unmatched > 0 &&
        dim(
          `Unmatched: ${count(unmatchedCalls, 'call')}, ${count(unmatched - unmatchedCalls, 'route')} (group contracts --unmatched)`,
        ),
    ],
    tree(bold('Keys that are read but not sent'), [
      ...mismatches.map(mismatchLine),
      more(mismatchCount, mismatches.length, `shape-check -r @${group}`),
    ]),
    [undetected(result.unsupportedDetect), notices(result.warnings), OUTCOMES[result.registryOutcome]],
  );
}

export const sync = defineCommand({
  flags: (parser) => withGroup(parser).options({ 'exact-only': switchFlag('Leave out guessed links') }),
  async run(flags) {
    const result = await (await openGroup(flags.group)).sync({ exactOnly: flags.exactOnly });
    if (['preserved', 'no-prior-registry'].includes(result.registryOutcome)) process.exitCode = 1;
    print(flags, result, showSync);
  },
});

function showContracts({ contracts, crossLinks, totals, pagination, warnings }: GroupContracts): Lines {
  const section = (heading: string, rows: string[][], total: number) =>
    tree(`${bold(heading)} ${dim(number(total))}`, [
      ...columns(rows),
      more(total - (pagination?.offset ?? 0), rows.length, '--limit'),
    ]);
  const rows = contracts.map(({ contractId, role, repo, symbolRef, line, meta }) => [
    contractId,
    role,
    placeIn(repo, symbolRef.filePath, line),
    remarks(meta.host),
  ]);
  return paragraphs(
    totals.contracts === 0 && 'No contract was found.',
    section('Contracts', rows, totals.contracts),
    section('Links', crossLinks.map(linkRow), totals.crossLinks),
    notices(warnings),
  );
}

type Filter = NonNullable<Parameters<Group['contracts']>[0]>;

export const contracts = defineCommand({
  flags: (parser) =>
    withGroup(parser).options({
      type: textFlag('Only this type, such as http'),
      repo: textFlag("Only this member's", 'r'),
      unmatched: switchFlag('Only those that are in no link'),
      ...PAGE_FLAGS,
    }),
  async run(flags) {
    const { repo, unmatched, limit, offset } = flags;
    const filter = { type: flags.type as Filter['type'], repo, unmatchedOnly: unmatched, limit, offset };
    print(flags, await (await openGroup(flags.group)).contracts(filter), showContracts);
  },
});
