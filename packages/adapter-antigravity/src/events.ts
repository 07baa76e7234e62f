import type { Payload } from '@gitnexus/augment';
import { handleAntigravityEvent, type AntigravityReply } from './antigravity-events.js';
import { handleGeminiEvent, type GeminiReply } from './gemini-events.js';

/** `args` are the hook's command-line arguments. For Antigravity, the first is the event's name. */
export const handleEvent = (payload: Payload, args: string[] = []): GeminiReply | AntigravityReply | undefined =>
  'hook_event_name' in payload ? handleGeminiEvent(payload) : handleAntigravityEvent(payload, args[0]);
