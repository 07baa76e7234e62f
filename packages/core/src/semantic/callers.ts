import { addTo } from '../base/grouping.js';
import { Role } from '../facts/vocabulary.js';
import type { LinkedGraph } from '../link/additions.js';
import { BY_INFERENCE } from '../link/edge-set.js';
import { NO_NODE, type LinkedFile } from '../link/linked-file.js';
import type { Decl, Ref } from '../link/rows.js';
import { nodeOf } from '../link/nodes.js';
import { keyOfCallers } from '../link/reads/keys.js';
import { calleesNamedBy } from './calls.js';
import { ofOneFile } from './shared.js';

/** The references with one of these roles, under each one's key if it has any. */
export function refsBy<Key>(files: readonly LinkedFile[], roles: Role[], keyOf: (ref: Ref) => Key | false) {
  const found = new Map<Key, Ref[]>();
  for (const file of files)
    for (const ref of file.refs()) if (roles.includes(ref.role) && keyOf(ref)) addTo(found, keyOf(ref) as Key, ref);
  return found;
}

const callsByLine = ofOneFile((file: LinkedFile) => refsBy([file], [Role.Call], (ref) => ref.line));

/** Finds a function's call sites from the graph's edges. */
export function callsTo(graph: LinkedGraph, decl: Decl): Ref[] {
  const node = nodeOf(decl.label === 'Constructor' && decl.parent ? decl.parent : decl);
  const targets = node === NO_NODE ? [] : [node, ...graph.declaredFor(node)];
  for (const target of targets) decl.file.solver.reads.note(keyOfCallers(target));
  const runsTarget = (ref: Ref): boolean => calleesNamedBy(ref).some((callee) => targets.includes(nodeOf(callee)));
  const calls = targets.flatMap((target) => graph.callsTo(target)).filter((call) => call.confidence >= BY_INFERENCE);
  const refs = calls.flatMap(({ from, lines = [] }) => {
    const file = decl.file.family.files.get(graph.pathOf(from));
    return file && !file.isTest ? lines.flatMap((line) => callsByLine(file).get(line) ?? []) : [];
  });
  return [...new Set(refs)].sort((a, b) => a.file.position - b.file.position || a.start - b.start).filter(runsTarget);
}
