import type { Tool } from '@gitnexus/core';
import type { Tool as ListedTool } from '@modelcontextprotocol/sdk/types.js';
import * as z from 'zod';

/** Drops what zod states of every integer, text and flag. An agent pays for each byte in every conversation. */
function trim({ jsonSchema: schema }: { jsonSchema: z.core.JSONSchema.BaseSchema }): void {
  if (schema.maximum === Number.MAX_SAFE_INTEGER) delete schema.maximum;
  if (schema.minimum === Number.MIN_SAFE_INTEGER) delete schema.minimum;
  if (schema.default === false || schema.default === 0) delete schema.default;
  delete schema.maxLength;
  delete schema.propertyNames;
  delete schema.additionalProperties;
}

export function listedTool({ name, description, input, unadvertised = [], access }: Tool): ListedTool {
  const { properties = {}, required } = z.toJSONSchema(input, { io: 'input', override: trim });
  const advertised = Object.entries(properties).filter(([key]) => !unadvertised.includes(key));
  const writes = access === 'write';
  return {
    name,
    description,
    inputSchema: { type: 'object', properties: Object.fromEntries(advertised) as Record<string, object>, required },
    annotations: { readOnlyHint: !writes, destructiveHint: writes, idempotentHint: !writes },
  };
}
