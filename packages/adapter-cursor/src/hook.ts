import { runHook } from '@gitnexus/augment';
import { handleEvent } from './events.js';
import { unreadEventReply } from './guard.js';

runHook(handleEvent, unreadEventReply);
