// Preloaded into a writer. Its change number FAIL_AT in the folder FAIL_IN fails as FAIL_WITH says: with that error
// code, by `kill`, or by `kill-all`, which takes its watchdog along as a power cut does.
import childProcess from 'node:child_process';
import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { dirname } from 'node:path';

const { FAIL_IN, FAIL_AT, FAIL_WITH } = process.env;
const { spawn } = childProcess;
let lastChild;
let changes = 0;

childProcess.spawn = (...args) => (lastChild = spawn(...args));

for (const name of ['writeFileSync', 'renameSync', 'rmSync']) {
  const real = fs[name];
  fs[name] = (path, ...rest) => {
    const isChange = dirname(String(path)) === FAIL_IN && (name !== 'rmSync' || fs.existsSync(path));
    if (isChange && ++changes === Number(FAIL_AT)) {
      if (FAIL_WITH === 'kill-all') lastChild.kill('SIGKILL');
      if (FAIL_WITH.startsWith('kill')) process.kill(process.pid, 'SIGKILL');
      throw Object.assign(new Error(FAIL_WITH), { code: FAIL_WITH });
    }
    return real(path, ...rest);
  };
}
syncBuiltinESMExports();
