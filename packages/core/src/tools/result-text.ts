const BYTES_PER_TOKEN = 4;
const ELLIPSIS = '…';
const ELLIPSIS_BYTES = 3;

/** A result as compact JSON. Past `maxTokens` it is cut between two characters and ends in `…`. */
export function resultText(result: unknown, maxTokens?: number): string {
  const text = JSON.stringify(result);
  if (maxTokens === undefined) return text;
  const encoder = new TextEncoder();
  const budget = maxTokens * BYTES_PER_TOKEN;
  if (encoder.encode(text).length <= budget) return text;
  const { read } = encoder.encodeInto(text, new Uint8Array(budget - ELLIPSIS_BYTES));
  return text.slice(0, read) + ELLIPSIS;
}
