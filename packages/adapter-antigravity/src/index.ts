export { antigravity, gemini } from './editors.js';
export { handleEvent } from './events.js';
