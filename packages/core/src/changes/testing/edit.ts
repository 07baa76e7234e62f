import { encodeSnapshot, readSnapshot } from '@gitnexus/snapshot';
import { buildGraph } from '../../engine/build-graph.js';
import { inputOf, parser } from '../../testing/check-graph.js';
import { hashOf } from '../../discover/disk/bytes.js';
import { detectChanges } from '../../tools/detect-changes/detect-changes.js';
import { runTool } from '../../tools/run-tool.js';

type Program = Record<string, string>;

async function sideOf(program: Program) {
  const input = await inputOf(program);
  const files = input.files.map((file) => ({ ...file, hash: hashOf(program[file.path] ?? '') }));
  return { input: { ...input, files }, readSource: (path: string) => program[path], isWorkingTree: false };
}

/** What `detect_changes` says of edits to a program, with no git or disk. `null` deletes a file. */
export async function afterEdit(before: Program, edits: Record<string, string | null>) {
  const after = Object.fromEntries(
    Object.entries({ ...before, ...edits }).filter(([, text]) => text !== null),
  ) as Program;
  const files = Object.keys(edits)
    .sort()
    .map((path) => ({ path, status: !(path in before) ? 'added' : path in after ? 'modified' : 'deleted' }));
  const sides = { before: await sideOf(before), after: await sideOf(after), parser };
  return runOn(detectChanges, { limit: 100 }, {}, { diff: async () => ({ files, warnings: [], sides }) });
}

/** Runs a tool on a program in memory, as JSON sees it. */
export async function runOn(tool, args: object, program: Program, sources: object) {
  const snapshot = readSnapshot(encodeSnapshot(buildGraph(await inputOf(program))));
  const view = { snapshot, staleness: {}, readSource: (path: string) => program[path], sources: async () => sources };
  return JSON.parse(JSON.stringify(await runTool(tool, args, { view: async () => view } as never)));
}
