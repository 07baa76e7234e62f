import { PAGE_FLAGS, switchFlag } from '../flags.js';
import { indent, more, paragraphs, type Lines } from '../terminal/layout.js';
import { BAD, GOOD, count, dim, place } from '../terminal/style.js';
import { toolCommand, type Answer } from '../tool-command.js';

function show({ status, cycles, componentCount, truncated }: Answer<'check'>): Lines {
  if (status === 'clean') return `${GOOD} No import cycles`;
  const lines = cycles.map(({ files, lines, componentSize }) => [
    files.map((file, at) => place(file, lines[at])).join(' -> '),
    componentSize > lines.length && indent(dim(`the shortest among ${count(componentSize, 'tangled file')}`)),
  ]);
  const heading = `${BAD} ${truncated ? 'At least ' : ''}${count(componentCount, 'import cycle')}`;
  return paragraphs(heading, [lines, more(componentCount, cycles.length, '--limit')]);
}

export default toolCommand('check', {
  flags: (parser) => parser.options({ cycles: switchFlag('Look for import cycles (the default)'), ...PAGE_FLAGS }),
  toArguments: ({ cycles, limit, offset }) => ({ cycles, limit, offset }),
  show,
  fails: ({ status }) => status === 'cycles_found',
});
