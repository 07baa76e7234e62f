export { claude, codex } from './editors.js';
export { handleEvent } from './events.js';
