import { openGroup, UsageError, type Group, type LocalHost } from '@gitnexus/core';

interface GroupResource {
  /** What follows `gitnexus://group/{name}/`. */
  path: string;
  description: string;
  options: readonly string[];
  read(group: Group, options: URLSearchParams, uri: string): Promise<object>;
}

/** What is not a number or a flag is passed on as it is, to be refused by name. */
function typed(value: string): unknown {
  if (/^\d+$/.test(value)) return Number(value);
  return value === 'true' || value === '' ? true : value === 'false' ? false : value;
}

export const GROUP_RESOURCES: readonly GroupResource[] = [
  {
    path: 'contracts',
    description: 'Routes, calls and the links between members; ?type=, ?repo=, ?unmatchedOnly=true',
    options: ['type', 'repo', 'unmatchedOnly', 'limit', 'offset'],
    async read(group, options, uri) {
      const filter = [...options].map(([key, value]) => [key, key === 'repo' ? value : typed(value)]);
      const contracts = await group.contracts(Object.fromEntries(filter));
      const nextOffset = contracts.pagination?.nextOffset;
      if (nextOffset === undefined) return contracts;
      options.set('offset', String(nextOffset));
      return { ...contracts, next: `${uri}?${options}` };
    },
  },
  {
    path: 'status',
    description: 'Which members of a group are missing or stale',
    options: [],
    read: (group) => group.status(),
  },
];

/** Nothing, unless the URI is that of a group's resource. */
export async function readGroupResource(fullUri: string, host: LocalHost, decode: (part: string) => string) {
  const [, uri = '', name = '', path, query] = /^(gitnexus:\/\/group\/([^/]+)\/(\w+))(?:\?(.*))?$/s.exec(fullUri) ?? [];
  const resource = GROUP_RESOURCES.find((candidate) => candidate.path === path);
  if (!resource) return undefined;
  const options = new URLSearchParams(query);
  const stray = [...options.keys()].find((key) => !resource.options.includes(key));
  if (stray !== undefined) {
    throw new UsageError(`Unknown option "${stray}". ${path} takes: ${resource.options.join(', ') || 'none'}.`);
  }
  return resource.read(await openGroup(decode(name), { host }), options, uri);
}
