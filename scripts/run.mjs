// Running programs from the build, CI and benchmark scripts. Only Node's own modules: this runs before any install.
import { spawnSync } from 'node:child_process';
import { readFileSync, readdirSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('..', import.meta.url));
export const cli = join(root, 'packages/cli/dist/gitnexus.js');

export const readManifest = (folder) => JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));

export function publishedPackages() {
  return readdirSync(join(root, 'packages'))
    .map((name) => join(root, 'packages', name))
    .filter((folder) => existsSync(join(folder, 'package.json')))
    .map((folder) => ({ folder, manifest: readManifest(folder) }))
    .filter(({ manifest }) => !manifest.private);
}

/** Runs a program to its end and gives its output. A failure throws, with what the program said. */
export function run(command, args, options) {
  const { error, status, stdout, stderr } = spawnSync(command, args, {
    encoding: 'utf8',
    maxBuffer: Infinity,
    ...options,
  });
  if (status === 0) return stdout;
  const said = error?.message ?? `${stdout ?? ''}${stderr ?? ''}`;
  throw new Error(`\`${[command, ...args].join(' ')}\` failed.\n${said}`.trim());
}

export const node = (args, options) => run(process.execPath, args, options);

/** npm hands its settings to the scripts it runs. In a global install, these would make ours global too. */
const INHERITED_SETTING = /^npm_config_(global|prefix|local_prefix|location|install_links|dry_run)$/i;

export function npm(args, options) {
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !INHERITED_SETTING.test(name)));
  const settings = { env: { ...env, npm_config_global: 'false', npm_config_update_notifier: 'false' }, ...options };
  // On Windows `npm` is a batch file, which only a shell can start.
  const script = process.env.npm_execpath;
  return script?.endsWith('npm-cli.js') ? node([script, ...args], settings) : run('npm', args, settings);
}

/** Runs a script's body, and ends a failure with its message in place of a stack. */
export async function main(body) {
  try {
    await body();
  } catch (error) {
    console.error(error.message);
    process.exitCode = 1;
  }
}
