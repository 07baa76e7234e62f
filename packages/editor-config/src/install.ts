import { realpathSync } from 'node:fs';
import { installConfig, snippetOf, uninstallConfig } from './config-file.js';
import { isInside, missingFolders, realTarget, removeIfEmpty } from './files.js';
import { guardNotes } from './guard.js';
import { readLedger, writeLedger, type Ledger, type LedgerRecord } from './ledger.js';
import type { Editor, EditorReport, Installation, Outcome, Step } from './model.js';
import { installScript, installSkill, uninstallScript, uninstallSkill } from './own-files.js';

const ownerOf = (editor: Editor, { project }: Installation): string =>
  project ? `${editor.id} ${project}` : editor.id;
const stepsOf = (editor: Editor, installation: Installation): Step[] => [
  ...(installation.shared ?? []),
  ...editor.plan(installation),
];

/** A repository may hold a link that points anywhere. */
function refuseLinkOutOfProject(path: string, { project, gitnexusHome }: Installation): void {
  if (!project || !isInside(project, path) || isInside(gitnexusHome, path)) return;
  if (!isInside(realpathSync(project), realTarget(path))) throw new Error('it links to a place outside the project');
}

function installStep(step: Step, owner: string, ledger: Ledger, installation: Installation, dryRun: boolean): Outcome {
  const { path, kind } = step;
  const record: LedgerRecord = ledger.records[path] ?? { kind, owners: [] };
  try {
    refuseLinkOutOfProject(path, installation);
    const folders = missingFolders(path);
    const result =
      step.kind === 'script'
        ? installScript(step, dryRun)
        : step.kind === 'skill'
          ? installSkill(step, record, dryRun)
          : installConfig(step, record, dryRun);
    if (!record.owners.includes(owner)) record.owners.push(owner);
    ledger.records[path] = record;
    ledger.createdFolders = [...new Set([...ledger.createdFolders, ...folders])];
    return { path, kind, ...result };
  } catch (error) {
    const snippet = step.kind === 'json' || step.kind === 'toml' ? snippetOf(step) : undefined;
    return { path, kind, status: 'failed', detail: (error as Error).message, snippet };
  }
}

/** A step that fails leaves its file as it was, and does not stop the others. */
export function install(editors: Editor[], installation: Installation, dryRun = false): EditorReport[] {
  const ledger = readLedger(installation.gitnexusHome);
  const done = new Set<string>();
  return editors.map((editor) => {
    const outcomes = stepsOf(editor, installation)
      .map((step) => installStep(step, ownerOf(editor, installation), ledger, installation, dryRun))
      .filter(({ path }) => !done.has(path) && done.add(path));
    if (!dryRun) writeLedger(installation.gitnexusHome, ledger);
    const notes = [...(editor.notes?.(installation) ?? []), ...guardNotes(editor, installation)];
    return { title: editor.title, outcomes, notes };
  });
}

function uninstallPath(path: string, step: Step | undefined, record: LedgerRecord | undefined, dryRun: boolean) {
  const config = record?.config?.step ?? step;
  if (config?.kind === 'json' || config?.kind === 'toml') return uninstallConfig(config, record, dryRun);
  const kind = record?.kind ?? step?.kind;
  if (kind === 'script') return uninstallScript(path, dryRun);
  if (kind === 'skill')
    return uninstallSkill(path, record?.hash ?? (step?.kind === 'skill' ? step.files : undefined), dryRun);
  return { status: 'unchanged' as const };
}

/** Covers what the ledger lists, and what the plan names but someone else installed, such as a project's committed hook. */
export function uninstall(editors: Editor[], installation: Installation, dryRun = false): EditorReport[] {
  const ledger = readLedger(installation.gitnexusHome);
  const done = new Set<string>();
  const reports = editors.map((editor) => {
    const owner = ownerOf(editor, installation);
    const planned = new Map(stepsOf(editor, installation).map((step) => [step.path, step]));
    const recorded = Object.keys(ledger.records).filter((path) => ledger.records[path]?.owners.includes(owner));
    const outcomes: Outcome[] = [];
    for (const path of new Set([...planned.keys(), ...recorded])) {
      const record = ledger.records[path];
      const kind = record?.kind ?? planned.get(path)?.kind ?? 'script';
      if (record?.owners.some((other) => other !== owner)) {
        record.owners = record.owners.filter((other) => other !== owner);
        continue;
      }
      if (done.has(path)) continue;
      done.add(path);
      try {
        refuseLinkOutOfProject(path, installation);
        outcomes.push({ path, kind, ...uninstallPath(path, planned.get(path), record, dryRun) });
        delete ledger.records[path];
      } catch (error) {
        outcomes.push({ path, kind, status: 'failed', detail: (error as Error).message });
      }
    }
    return { title: editor.title, outcomes: outcomes.filter(({ status }) => status !== 'unchanged'), notes: [] };
  });
  if (!dryRun) {
    const isUsed = (folder: string) => Object.keys(ledger.records).some((path) => isInside(folder, path));
    writeLedger(installation.gitnexusHome, { ...ledger, createdFolders: ledger.createdFolders.filter(isUsed) });
    for (const folder of ledger.createdFolders.sort().reverse()) removeIfEmpty(folder);
  }
  return reports.filter(({ outcomes }) => outcomes.length > 0);
}

/** Brings the copies of hooks and skills in the GitNexus home folder up to date. It adds no editor and edits no settings. */
export function renew(editors: Editor[], installation: Installation): void {
  const ledger = readLedger(installation.gitnexusHome);
  const steps = new Map(editors.flatMap((editor) => editor.plan(installation)).map((step) => [step.path, step]));
  let hasChanged = false;
  for (const [path, step] of steps) {
    const owner = ledger.records[path]?.owners[0];
    if (owner === undefined || !isInside(installation.gitnexusHome, path)) continue;
    if (installStep(step, owner, ledger, installation, false).status === 'updated') hasChanged = true;
  }
  if (hasChanged) writeLedger(installation.gitnexusHome, ledger);
}
