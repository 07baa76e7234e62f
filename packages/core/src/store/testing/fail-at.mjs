// Preloaded into a writer. Counts the calls that change the disk, and makes call number FAIL_AT fail as FAIL_WITH says:
// by `kill`, or with that error code, as then do all writes after it.
import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';

const { FAIL_AT, FAIL_WITH } = process.env;
const NEEDS_SPACE = ['writeFileSync', 'fsyncSync'];
let calls = 0;

for (const name of [...NEEDS_SPACE, 'renameSync', 'rmSync']) {
  const real = fs[name];
  fs[name] = (...args) => {
    if (name === 'rmSync' && !fs.existsSync(args[0])) return real(...args);
    if (++calls >= Number(FAIL_AT)) {
      if (FAIL_WITH === 'kill') process.kill(process.pid, 'SIGKILL');
      if (NEEDS_SPACE.includes(name)) throw Object.assign(new Error(FAIL_WITH), { code: FAIL_WITH });
    }
    return real(...args);
  };
}
syncBuiltinESMExports();
