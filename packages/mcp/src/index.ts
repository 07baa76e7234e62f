export { createHttpEndpoint, type HttpEndpoint } from './http.js';
export { createServer } from './server.js';
export { settingsFrom, type ServerSettings } from './settings.js';
export { serveStdio } from './stdio.js';
