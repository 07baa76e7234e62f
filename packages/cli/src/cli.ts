import yargs from 'yargs';
import { version } from '../package.json';
import { COMMANDS } from './commands/registry.js';

/**
 * yargs takes a last argument that spells its help flag for a request for help, so it could not be asked about a
 * function named `help`. It knows only `-h`, and the other spellings are turned into that.
 */
function withShortHelp(argv: string[]): string[] {
  if (argv.length === 0 || argv[0] === 'help') return [...argv.slice(1), '-h'];
  return argv.map((word) => (word === '--help' ? '-h' : word));
}

function rejectNonNumbers(flags: Record<string, unknown>): true | string {
  const name = Object.keys(flags).find((key) => key.length > 1 && Number.isNaN(flags[key]));
  return name === undefined || `--${name} takes a number.`;
}

export async function runCli(argv: string[]): Promise<void> {
  const isCommand = COMMANDS.some(({ command }) => String(command).split(' ')[0] === argv[0]);
  await yargs(withShortHelp(argv))
    .scriptName('gitnexus')
    .usage('$0 <command>\n\nIndex a repository into a knowledge graph, and ask it questions.')
    .locale('en')
    // Names and statements stay text, whatever they look like.
    .parserConfiguration({ 'parse-numbers': false, 'parse-positional-numbers': false, 'dot-notation': false })
    .option('json', { type: 'boolean', describe: 'Print JSON, as in a pipe; --no-json prints for people' })
    .command(COMMANDS)
    .demandCommand(1, 'Name a command.')
    .recommendCommands()
    .strict()
    .check(rejectNonNumbers)
    .help('h')
    .version(version)
    .alias('V', 'version')
    .wrap(Math.min(process.stdout.columns || 100, 100))
    .exitProcess(false)
    .fail((message, error) => {
      // Without a message, it is the command that failed, not its arguments.
      if (!message) throw error;
      // A failed check comes here twice.
      const advice = `\nSee \`gitnexus ${isCommand ? `${argv[0]} ` : ''}--help\`.`;
      throw new Error(message.endsWith(advice) ? message : message + advice);
    })
    .parseAsync();
}
