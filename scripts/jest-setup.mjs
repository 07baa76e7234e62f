import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** Gives the run a temporary folder and a registry of its own, so that no test touches the user's. */
export default function isolate() {
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'gitnexus-test-')));
  for (const name of Object.keys(process.env)) if (/^(GITNEXUS|GIT)_/.test(name)) delete process.env[name];
  // No test uses TLS, and reading extra certificates triples each start of Node.
  delete process.env.NODE_EXTRA_CA_CERTS;
  Object.assign(process.env, { TMPDIR: scratch, TEMP: scratch, TMP: scratch, GITNEXUS_HOME: join(scratch, 'home') });
  process.on('exit', () => rmSync(scratch, { recursive: true, force: true, maxRetries: 5 }));
}
