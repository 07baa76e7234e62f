import { runHook } from '@gitnexus/augment';
import { handleEvent } from './events.js';

runHook(handleEvent);
