import { getBOMEncoding, legacyHookDecode } from '@exodus/bytes/encoding-lite.js';

/** UTF-8, or UTF-16 with a byte order mark. Where CR alone ends the lines it becomes LF, which keeps every offset. */
export function textOf(bytes: Uint8Array): string {
  const text = legacyHookDecode(bytes, 'utf-8');
  return text.includes('\n') ? text : text.replaceAll('\r', '\n');
}

export const encodingOf = (bytes: Uint8Array): string => getBOMEncoding(bytes) ?? 'utf-8';
