import { callTool, createGroup, isFailure, openGroup, type GroupDetails } from '@gitnexus/core';
import { defineCommand } from '../../command.js';
import { columns, indent, paragraphs, tree, type Lines } from '../../terminal/layout.js';
import { print } from '../../terminal/output.js';
import { bold, dim, GOOD, NOTICE } from '../../terminal/style.js';
import { required, withGroup } from './flags.js';
import { notices, undetected } from './views.js';

const MEMBER_PATH = required('Its place in the group, such as backend/api');

export const create = defineCommand({
  flags: withGroup,
  async run(flags) {
    print(flags, { group: flags.group, file: await createGroup(flags.group) }, ({ group, file }) => [
      `${GOOD} Created ${bold(group)}  ${dim(file)}`,
      'Add each repository with `gitnexus group add`.',
    ]);
  },
});

export const add = defineCommand({
  flags: (parser) =>
    withGroup(parser)
      .positional('memberPath', MEMBER_PATH)
      .positional('registryName', required('Its name in `gitnexus list`, or its folder')),
  async run(flags) {
    const { group, memberPath } = flags;
    const added = await (await openGroup(group)).add(memberPath, flags.registryName);
    print(flags, { group, memberPath, ...added }, ({ group, memberPath, registryName, isIndexed }) => [
      `${GOOD} ${bold(registryName)} is @${group}/${memberPath}`,
      !isIndexed && `${NOTICE} No indexed repository has that name yet. See \`gitnexus list\`.`,
    ]);
  },
});

export const remove = defineCommand({
  flags: (parser) => withGroup(parser).positional('memberPath', MEMBER_PATH),
  async run(flags) {
    await (await openGroup(flags.group)).remove(flags.memberPath);
    const result = { group: flags.group, removed: flags.memberPath };
    print(flags, result, ({ group, removed }) => `${GOOD} Removed ${removed} from ${bold(group)}`);
  },
});

const showGroup = ({ name, description, repos, links, unsupportedDetect, warnings }: GroupDetails): Lines =>
  paragraphs(
    [bold(name), indent(description || undefined)],
    tree(bold('Members'), columns(Object.entries(repos))),
    tree(
      bold('Manual links'),
      columns(links.map(({ from, to, type, contract, role }) => [`${from} (${role})`, to, type, contract])),
    ),
    [undetected(unsupportedDetect), notices(warnings)],
  );

export const list = defineCommand({
  flags: (parser) => parser.positional('group', { type: 'string', describe: "The group's name" }),
  async run(flags) {
    const result = await callTool('group_list', { name: flags.group });
    if (isFailure(result)) throw new Error(result.error);
    print(flags, result, (found) => {
      if (!('groups' in found)) return showGroup(found);
      return found.groups.length > 0 ? found.groups : 'There is no group yet. Make one with `gitnexus group create`.';
    });
  },
});
