import { readdirSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { LocalHost } from '../../../api/local-host.js';
import { gitRepo, quickIndex } from '../../../store/testing/repos.js';
import { runTool } from '../../run-tool.js';
import { rename, type RenameRefusal } from '../rename.js';
import type { RenameReport } from '../report.js';

export async function indexed(files) {
  const root = gitRepo(files);
  await quickIndex(root);
  return root;
}

export async function ask(repo, args) {
  const host = new LocalHost();
  try {
    return (await runTool(rename, { repo, ...args }, host)) as RenameReport & Omit<RenameRefusal, 'applied'>;
  } finally {
    host.close();
  }
}

/** The arguments that apply what a preview shows. */
export async function approved(repo, args) {
  const { plan_token, error } = await ask(repo, args);
  expect(error).toBeUndefined();
  return { ...args, dry_run: false, plan_token };
}

export const apply = async (repo, args) => ask(repo, await approved(repo, args));

/** Each regular file outside `.git` and `.gitnexus`, with one character for each of its bytes. */
export const filesIn = (root) =>
  Object.fromEntries(
    readdirSync(root, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map(({ parentPath, name }) => relative(root, join(parentPath, name)).replaceAll('\\', '/'))
      .filter((path) => !/(^|\/)\.git(nexus)?(\/|$)/.test(path))
      .map((path) => [path, readFileSync(join(root, path), 'latin1')]),
  );
