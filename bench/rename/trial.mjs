// One rename: its edits against the compiler's occurrences, and the compiler's errors after against those before.
import { run } from '../../scripts/run.mjs';

const SUFFIX = 'Zq';

/** The items of `all` that `known` does not account for, one for one. */
function beyond(all, known, keyOf) {
  const left = known.map(keyOf);
  return all.filter((item) => {
    const at = left.indexOf(keyOf(item));
    return at < 0 || !left.splice(at, 1);
  });
}

const placeOf = ({ file, line }) => `${file}:${line}`;

function compareSites(answer, { sites, required = sites }, isBuilt) {
  const edited = answer.changes.flatMap(({ file_path: file, edits }) =>
    edits.flatMap(({ line, new_text }) => Array(new_text.split(answer.new_name).length - 1).fill({ file, line })),
  );
  const reviewed = new Set(answer.review.map(({ file_path: file, line }) => placeOf({ file, line })));
  const left = beyond(required, edited, placeOf);
  return {
    edited,
    wrong: beyond(edited, sites, placeOf).filter(({ file }) => isBuilt(file)),
    unjudged: edited.filter(({ file }) => !isBuilt(file)),
    listed: left.filter((site) => reviewed.has(placeOf(site))),
    missed: left.filter((site) => !reviewed.has(placeOf(site))),
  };
}

async function errorsAdded({ root, repo, judge, before }, request, preview) {
  const { applied, error } = await repo.rename({ ...request, dry_run: false, plan_token: preview.plan_token });
  if (!applied) throw new Error(`${request.symbol_uid} was previewed but not applied: ${error}`);
  const after = await judge.errors();
  run('git', ['clean', '-fdq'], { cwd: root });
  run('git', ['checkout', '-q', '.'], { cwd: root });
  const kindOf = ({ file, message }) => `${file} ${message}`.replaceAll(request.new_name, preview.old_name);
  const exactly = (error) => `${error.line} ${kindOf(error)}`;
  // An old error may have moved below a split import.
  return beyond(beyond(after, before, exactly), beyond(before, after, exactly), kindOf);
}

/** The answer listed the line of each new error, or a declaration or an occurrence that was left behind. */
function tellsOf(errors, { review }, listed) {
  const lines = new Set(review.map(({ file_path: file, line }) => placeOf({ file, line })));
  return (
    listed > 0 ||
    review.some(({ reason }) => reason === 'structural') ||
    errors.every((error) => lines.has(placeOf(error)))
  );
}

/** The innermost namesake around it, or else the nearest: one node stands for all of a method's overload signatures. */
function nodeOf({ file, line, name }, nodes) {
  const distance = ({ startLine, endLine }) => Math.max(0, startLine - line, line - endLine);
  return nodes
    .filter((node) => node.filePath === file && node.name === name && node.label !== 'Constructor')
    .sort((a, b) => distance(a) - distance(b) || b.startLine - a.startLine)[0];
}

export async function trial(context, symbol) {
  const { repo, judge, nodes, before } = context;
  const truth = judge.occurrences(symbol);
  const { isPinned } = truth;
  const node = nodeOf(symbol, nodes);
  const request = { symbol_uid: node?.id, new_name: symbol.name + SUFFIX, limit: 100_000 };
  const answer = node ? await repo.rename(request) : { error: 'The index has no such symbol.' };
  const result = { isPinned, edited: 0, wrong: 0, unjudged: 0, listed: 0, missed: 0, notes: [] };
  if (answer.error) return { ...result, outcome: 'refused', notes: isPinned ? [] : [`refused: ${answer.error}`] };

  for (const [kind, found] of Object.entries(compareSites(answer, truth, judge.isBuilt))) {
    result[kind] = found.length;
    if (found.length > 0 && kind !== 'edited') result.notes.push(`${kind} ${found.slice(0, 4).map(placeOf).join(' ')}`);
  }
  if (isPinned) result.notes.push(`implements an outside declaration; warned: ${answer.warnings?.[0] ?? 'no'}`);
  const added = before ? await errorsAdded(context, request, answer) : [];
  if (added.length === 0) return { ...result, outcome: 'clean' };
  result.notes.push(`${added.length} new errors, first ${placeOf(added[0])} ${added[0].message.split('\n')[0]}`);
  const wasTold =
    result.missed === 0 && (isPinned ? answer.warnings !== undefined : tellsOf(added, answer, result.listed));
  return { ...result, outcome: wasTold ? 'listed' : 'broken' };
}
