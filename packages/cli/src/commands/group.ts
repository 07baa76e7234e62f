import { defineCommand, lazyCommand, type Command } from '../command.js';
import { add, create, list, remove } from './group/members.js';
import { impact, query } from './group/questions.js';
import { contracts, status, sync } from './group/state.js';

const subcommand = <Flags>(usage: string, describe: string, command: Command<Flags>) =>
  lazyCommand(usage, describe, async () => ({ default: command }));

export default defineCommand({
  flags: (parser) =>
    parser
      .command([
        subcommand('create <group>', 'Make an empty group', create),
        subcommand('add <group> <memberPath> <registryName>', 'Add an indexed repository', add),
        subcommand('remove <group> <memberPath>', 'Take a member out', remove),
        subcommand('list [group]', 'List the groups, or the members of one', list),
        subcommand('status <group>', 'Show which members are missing or stale', status),
        subcommand('sync <group>', 'Write contracts.json, and report what does not fit', sync),
        subcommand('contracts <group>', 'List the routes, calls and links', contracts),
        subcommand('query <group> <text..>', 'Search every member', query),
        subcommand('impact <group>', 'Show what a change breaks in every member', impact),
      ])
      .demandCommand(1, 'Name a group command.'),
  run() {},
});
