import type { Argv } from 'yargs';
import type { GlobalFlags } from '../../command.js';

export const required = (describe: string) => ({ type: 'string', demandOption: true, describe }) as const;

/** `@shop`, as `--repo` takes it, means `shop` here too. */
export const withGroup = (parser: Argv<GlobalFlags>) =>
  parser.positional('group', { ...required("The group's name"), coerce: (name: string) => name.replace(/^@/, '') });
