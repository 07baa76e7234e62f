import { listRepositories, status } from '@gitnexus/core/store';
import { count } from '../terminal/style.js';
import { check, type Check } from './check.js';

/** Opens the index, so that a damaged one is found. One that is merely behind refreshes itself when it is asked. */
async function indexState(nameOrPath: string): Promise<string> {
  const { repository, stats, contentDrift } = await status(nameOrPath);
  return `${repository}: ${count(stats.files, 'file')}, ${contentDrift ? 'changed since it was indexed' : 'up to date'}`;
}

export async function repositoryChecks(only?: string): Promise<Check[]> {
  if (only !== undefined) return [await check(`Index of ${only}`, () => indexState(only))];
  let repositories: { name: string; path: string }[] = [];
  const checks = [
    await check('Registry', () => {
      repositories = listRepositories();
      return count(repositories.length, 'repository', 'repositories');
    }),
  ];
  for (const { name, path } of repositories) checks.push(await check(`Index of ${name}`, () => indexState(path)));
  return checks;
}
