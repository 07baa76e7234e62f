// Loaded on demand: it brings in the YAML parser.
import type { GroupConfig } from '../model.js';
import { configFile, readConfigText } from './folders.js';
import { parseConfig } from './parse-config.js';

export { readLastSync, saveContracts } from './contracts-file.js';
export { add, create, remove } from './edit.js';
export { groupNames } from './folders.js';

export const readConfig = (name: string): GroupConfig =>
  parseConfig(readConfigText(name), name, configFile(name)).config;
