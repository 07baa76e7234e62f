export { cursor } from './editors.js';
export { handleEvent } from './events.js';
