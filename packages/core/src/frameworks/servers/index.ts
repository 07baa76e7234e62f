import type { Framework } from '../framework.js';
import { express } from './express.js';
import { flask } from './flask.js';

/** Those that accept a router of unknown type come after the others of their language. */
export const SERVERS: readonly Framework[] = [express, flask];
