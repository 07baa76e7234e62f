#!/usr/bin/env node
import { runCli } from './cli.js';
import { reportError } from './terminal/output.js';

// A reader that has seen enough, such as `head`, closes the pipe. That is no failure.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') reportError(error);
  process.exit(error.code === 'EPIPE' ? undefined : 1);
});
// Nor does a lost stderr end an index half-way.
process.stderr.on('error', () => {});

// The process ends by itself: `process.exit` would cut output that a pipe has not taken yet.
runCli(process.argv.slice(2)).catch((error: unknown) => {
  reportError(error);
  process.exitCode = 1;
});
