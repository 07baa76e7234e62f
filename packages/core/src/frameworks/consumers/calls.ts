/** Turns requests into the calls that a snapshot keeps. */
import type { NodeIndex } from '@gitnexus/snapshot';
import { addTo } from '../../base/grouping.js';
import { nodeAround, type Ref } from '../../semantic/index.js';
import type { Place } from '../routes/table.js';
import { hasWords, type Address } from './address/address.js';
import { sitesOf } from './address/sites.js';
import { keyName, type HttpCall, type KeyRead } from './http-call.js';
import type { Decoding } from './reads/carried.js';
import { readingsOf, type Reading } from './reads/index.js';
import type { Request } from './request.js';

/** Where a call is written. */
interface Written {
  filePath: string;
  line: number;
  at: { start: number; file: NodeIndex; caller: NodeIndex };
}

export type FoundCall = Omit<HttpCall, 'caller' | 'routes'> & Written;

/** One way in which a request gets its address. Calls go by their keys. */
interface Sent extends Address {
  method: string;
  client: string;
  /** The request's own call, and each call of a wrapper up to the one that is `written`. */
  chain: string[];
  written: Written;
  readings: Reading[];
}

/** All that is known of a request from its own trail. */
export interface TracedRequest {
  key: string;
  /** The place of one that `isPresumed`. */
  presumedAt?: Place;
  isPresumed?: boolean;
  ways: Sent[];
}

export const writtenAt = (ref: Ref): Written => ({
  filePath: ref.file.path,
  line: ref.line,
  at: { start: ref.start, file: ref.file.node, caller: nodeAround(ref) },
});

export function traceRequest(request: Request, decoding: Decoding): TracedRequest {
  const { client, isPresumed, call } = request;
  const ways = sitesOf(request).flatMap((site): Sent | [] => {
    const { method, path, host, hasUnknownBase, chain } = site;
    if (!site.call.ref) return [];
    const [written, readings] = [writtenAt(site.call.ref), readingsOf(request, site, decoding)];
    return { method, path, host, hasUnknownBase, client, chain: chain.map(({ key }) => key), written, readings };
  });
  const { path, node } = call.file;
  const presumedAt = isPresumed && call.ref ? { file: { path, node }, line: call.ref.line } : undefined;
  return { key: call.key, isPresumed, presumedAt, ways };
}

const targetOf = ({ method, path }: Sent): string => `${method} ${path.replace(/\{\w+\}/g, '{}').replace(/\/$/, '')}`;
const wordedCallsOf = (all: readonly Sent[]) =>
  new Set(all.flatMap(({ path, chain }) => (hasWords(path) ? chain : [])));

/** The ways in which each place sends each of its addresses. */
function byCall(requests: readonly TracedRequest[]): Sent[][] {
  const traced = requests.flatMap(({ isPresumed, ways }) => (isPresumed ? [] : ways));
  const taken = wordedCallsOf(traced);
  const presumed = requests.flatMap(({ isPresumed, key, ways }) => (isPresumed && !taken.has(key) ? ways : []));
  const outer = new Set(presumed.flatMap(({ chain }) => chain.slice(1)));
  const all = [...traced, ...presumed.filter(({ chain }) => !outer.has(chain[0]!))];
  const spelled = wordedCallsOf(all);
  const groups = new Map<string, Sent[]>();
  for (const sent of all) {
    const call = sent.chain.at(-1)!;
    if (hasWords(sent.path)) addTo(groups, `${call}\n${targetOf(sent)}`, sent);
    else if (!spelled.has(call)) addTo(groups, call, sent);
  }
  return [...groups.values()];
}

const inOrder = (a: KeyRead, b: KeyRead): number =>
  a.filePath === b.filePath ? a.line - b.line || a.path.length - b.path.length : a.filePath < b.filePath ? -1 : 1;

export function callsOf(requests: readonly TracedRequest[]): FoundCall[] {
  const calls = byCall(requests).map((ways) => ({
    ways,
    target: targetOf(ways[0]!),
    readings: ways.flatMap(({ readings }) => readings),
  }));
  // An expression that may read from several responses, or from several places of one, proves less about each.
  const meanings = new Map<string, Set<string>>();
  for (const { target, readings } of calls) {
    for (const { at, read } of readings)
      meanings.set(at, (meanings.get(at) ?? new Set()).add(`${target} ${keyName(read.path)}`));
  }
  const asRead = ({ at, read }: Reading): KeyRead => (meanings.get(at)!.size > 1 ? { ...read, isShared: true } : read);
  return calls.map(({ ways, readings }) => {
    const { method, path, host, client, written } = ways.find((way) => way.host) ?? ways[0]!;
    const reads = new Map(
      readings.map(asRead).map((read) => [`${read.filePath}:${read.line}:${keyName(read.path)}`, read]),
    );
    return {
      method: ways.every((way) => way.method === method) ? method : '*',
      path,
      ...(host && { host }),
      ...(ways.some((way) => way.hasUnknownBase) && { hasUnknownBase: true }),
      client,
      ...written,
      reads: [...reads.values()].sort(inOrder),
    };
  });
}
