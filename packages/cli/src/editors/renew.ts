import { existsSync, readFileSync } from 'node:fs';
import { launcherPath } from '@gitnexus/augment';
import { renew } from '@gitnexus/editor-config';
import { cliInstallation, launcherSource } from './installation.js';
import { EDITORS } from './registry.js';

/** After an upgrade, the copies of the hooks follow the CLI that setup recorded, so that they can read its indexes. */
export function renewInstalledHooks(): void {
  try {
    const isRecorded = existsSync(launcherPath()) && readFileSync(launcherPath(), 'utf8') === launcherSource();
    if (isRecorded) renew(EDITORS, cliInstallation());
  } catch {
    // The server must start all the same, and `doctor` reports an outdated hook.
  }
}
