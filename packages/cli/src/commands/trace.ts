import { numberFlag, switchFlag, textFlag } from '../flags.js';
import { columns, indent, paragraphs, type Lines } from '../terminal/layout.js';
import { NOTICE, bold, count, dim, place } from '../terminal/style.js';
import { toolCommand, type Answer } from '../tool-command.js';
import { unresolvedSites } from '../views/completeness.js';
import { fullName, remarks } from '../views/symbols.js';

function show(answer: Answer<'trace'>): Lines {
  const [from, to] = [answer.from, answer.to].map((symbol) => bold(fullName(symbol)));
  if (answer.status === 'no_path') {
    const { furthest, suggestion, unresolved } = answer;
    const end =
      furthest && `The furthest call is ${fullName(furthest)}  ${place(furthest.filePath, furthest.startLine)}`;
    return paragraphs(
      [`No path from ${from} to ${to}`, indent([end ?? undefined, suggestion])],
      unresolvedSites(bold('Unresolved calls on the way'), unresolved),
    );
  }
  const rows = answer.hops.map((hop, at) => {
    const edge = answer.edges[at - 1];
    return [
      (edge ? dim(`${'   '.repeat(at - 1)}└─ `) : '') + fullName(hop),
      place(hop.filePath, hop.startLine),
      remarks(
        edge?.relType !== 'CALLS' && edge?.relType.toLowerCase().replaceAll('_', ' '),
        edge?.lines && `at ${answer.hops[at - 1]!.filePath}:${edge.lines[0]}`,
        edge?.guessed && 'guessed',
      ),
    ];
  });
  const heading = `${from} reaches ${to} in ${count(answer.hopCount, 'step')}`;
  return paragraphs(heading, columns(rows), answer.note && `${NOTICE} ${answer.note}`);
}

export default toolCommand('trace', {
  flags: (parser) =>
    parser
      .positional('from', { type: 'string', describe: 'Where the path starts' })
      .positional('to', {
        type: 'string',
        describe: 'Where it ends; in a group, by default the handler of its HTTP call',
      })
      .options({
        'from-uid': textFlag('The exact symbol to start at'),
        'from-file': textFlag('The file that holds it', ['f', 'file']),
        'to-uid': textFlag('The exact symbol to end at'),
        'to-file': textFlag('The file that holds it'),
        depth: numberFlag('The longest path to look for (10)'),
        'include-tests': switchFlag('Let the path cross test code'),
      }),
  toArguments({ from, to, fromUid, fromFile, toUid, toFile, depth, includeTests }) {
    // After --from-uid, a single name can only be the other end.
    const names = fromUid && !toUid && to === undefined ? { to: from } : { from, to };
    const choices = { from_uid: fromUid, from_file: fromFile, to_uid: toUid, to_file: toFile };
    return { ...names, ...choices, maxDepth: depth, includeTests };
  },
  show,
});
