#!/usr/bin/env node
// The GitNexus editor hook (MIT). Written by `gitnexus setup`; edits are overwritten.
// Compiling the hook costs more than running it, so its source is kept in a comment at the end of this file,
// and V8's bytecode for it is cached in the GitNexus home folder.
/* eslint-disable */
'use strict';
const fs = require('node:fs');
const { join } = require('node:path');
const { Script } = require('node:vm');

const KEEP_MS = 7 * 24 * 3600 * 1000;

function saveBytecode(source, folder, file) {
  const { setFlagsFromString } = require('node:v8');
  // Every function is compiled, not only those that this event needed. The space keeps V8 from reusing the lazy script.
  setFlagsFromString('--no-lazy');
  const script = new Script(source, { filename: `${__filename} ` });
  setFlagsFromString('--lazy');
  fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
  fs.writeFileSync(`${file}.${process.pid}`, script.createCachedData());
  fs.renameSync(`${file}.${process.pid}`, file);
  for (const name of fs.readdirSync(folder))
    if (Date.now() - fs.statSync(join(folder, name)).mtimeMs > KEEP_MS) fs.unlinkSync(join(folder, name));
}

function load(build) {
  try {
    const self = fs.readFileSync(__filename, 'utf8');
    const source = self.slice(self.indexOf('\n/* SOURCE') + 10, self.lastIndexOf('*/')).replaceAll('*@/', '*/');
    const home = process.env.GITNEXUS_HOME || join(require('node:os').homedir(), '.gitnexus');
    const folder = join(home, 'state', 'bytecode');
    const file = join(folder, `${build}-${process.version}-${process.arch}`);
    // A relative home would be looked up in the repository.
    const mayCache = require('node:path').isAbsolute(home) && fs.existsSync(home);
    const cachedData = mayCache && fs.existsSync(file) ? fs.readFileSync(file) : undefined;
    const script = new Script(source, { filename: __filename, cachedData });
    script.runInThisContext()(require, __dirname);
    if (mayCache && (!cachedData || script.cachedDataRejected)) saveBytecode(source, folder, file);
  } catch (error) {
    if (process.env.GITNEXUS_DEBUG === '1') fs.writeSync(2, `[GitNexus debug] ${error}\n`);
  }
  // All output was written synchronously, and an orderly shutdown would cost a twentieth of a Node start.
  process.exit(0);
}
