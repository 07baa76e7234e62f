import yargs from 'yargs';
import { version } from '../package.json';
import { COMMANDS } from './commands/registry.js';

export async function runCli(argv: string[]): Promise<void> {
  const parser = yargs(argv.length > 0 ? argv : ['--help'])
    .scriptName('gitnexus')
    .usage('$0 <command>\n\nIndex a repository into a knowledge graph, and ask it questions.')
    .locale('en')
    .parserConfiguration({
      // Names and statements stay text, whatever they look like. Of a repeated flag, the last counts.
      'parse-numbers': false,
      'parse-positional-numbers': false,
      'dot-notation': false,
      'greedy-arrays': false,
    })
    .option('json', { type: 'boolean', describe: 'Print JSON (the default in a pipe); --no-json prints for people' })
    .command(COMMANDS)
    .demandCommand(1, 'Name a command.')
    .recommendCommands()
    .strict()
    .version(version)
    .alias({ h: 'help', V: 'version' })
    .wrap(Math.min(process.stdout.columns || 100, 100))
    .exitProcess(false)
    .fail((message, error) => {
      // Without a message, it is a command that failed and not its arguments.
      if (!message) throw error;
      const command = COMMANDS.find(({ command }) => String(command).split(' ')[0] === argv[0]) ? ` ${argv[0]}` : '';
      throw new Error(`${message}\nSee \`gitnexus${command} --help\`.`);
    });
  await parser.parseAsync();
}
