import { CONSUMERS } from './consumers/index.js';
import { DATA_MODELS } from './data/index.js';
import type { Framework } from './framework.js';
import { aspNetInjection } from './injection/aspnet.js';
import { springInjection } from './injection/spring.js';
import { typeScriptInjection } from './injection/typescript.js';
import { SERVERS } from './servers/index.js';
import { SHAPES } from './shapes/index.js';
import { TOOLS } from './tools/index.js';

/** They run in this order, so whatever reads routes comes after the servers. */
export const FRAMEWORKS: readonly Framework[] = [
  ...SERVERS,
  typeScriptInjection,
  springInjection,
  aspNetInjection,
  ...SHAPES,
  ...CONSUMERS,
  ...TOOLS,
  ...DATA_MODELS,
];
