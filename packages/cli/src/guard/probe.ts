import { execFileSync, execSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, relative } from 'node:path';
import { homeFolder, launcherPath } from '@gitnexus/augment';
import type { Editor } from '@gitnexus/editor-config';

const TIMEOUT_MS = 60_000;

/** Shows the registered command a commit that breaks a caller, in a scratch repository with a registry of its own. */
export function probeGuard(editor: Editor, command: string, cwd: string): string {
  const scratch = mkdtempSync(join(tmpdir(), 'gitnexus-guard-'));
  try {
    const [repo, home] = [join(scratch, 'sample'), join(scratch, 'home')];
    const launcher = join(home, relative(homeFolder(), launcherPath()));
    const inherited = Object.entries(process.env).filter(([name]) => !/^(GIT_|GITNEXUS_)/.test(name));
    const env = { ...Object.fromEntries(inherited), GITNEXUS_HOME: home };
    const options = { cwd: repo, env, stdio: 'pipe', timeout: TIMEOUT_MS } as const;
    cpSync(launcherPath(), launcher);
    mkdirSync(repo);
    writeFileSync(join(repo, 'lib.js'), 'export function price() {}\n');
    writeFileSync(join(repo, 'app.js'), "import { price } from './lib.js';\n");
    const settings = [
      'user.name=doctor',
      'user.email=doctor@example.invalid',
      'commit.gpgsign=false',
      'core.hooksPath=none',
    ];
    for (const args of ['init', 'add -Af', 'commit -m sample'])
      execFileSync('git', [...settings.flatMap((setting) => ['-c', setting]), ...args.split(' ')], options);
    execFileSync(process.execPath, [launcher, 'analyze'], options);
    writeFileSync(join(repo, 'lib.js'), 'export {};\n');

    const input = JSON.stringify(editor.sampleShellCall?.('git commit -am sample', repo).payload);
    const reply = String(execSync(command, { ...options, cwd, input }));
    if (!reply.includes('app.js:1')) throw new Error('let a broken commit pass. Run `gitnexus setup --guard`.');
    return `${reply.includes('"deny"') ? 'denies' : 'asks before'} a commit that breaks a caller`;
  } finally {
    rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
  }
}
