import { main } from './run.mjs';
import { buildWorkspace } from './workspace.mjs';

await main(() => buildWorkspace({ onlyCli: process.argv.includes('--only-cli') }));
