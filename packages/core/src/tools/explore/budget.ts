export const BYTES_PER_TOKEN = 4;

const encoder = new TextEncoder();

/** The size of a value as a client receives it. */
export const bytesOf = (value: unknown): number => encoder.encode(JSON.stringify(value)).length;
