/** How unresolved sites are stored: each under its name, and again under the node that holds it. */
import { UNRESOLVED_CAUSES, type Graph, type UnresolvedSite } from '../graph.js';
import { ByteWriter, entryOf, type ByteReader } from './bytes.js';
import { gather, type StringPool, type TableData } from './table-writer.js';
import type { Tables } from './table.js';

export function encodeUnresolved(
  { nodes, unresolved }: Graph,
  names: StringPool,
  texts: StringPool,
): Record<'unresolvedByName' | 'unresolvedByNode', TableData> {
  const out = new ByteWriter();
  const ends = new Int32Array(unresolved.length);
  const nameIds = new Int32Array(unresolved.length);
  const holders = new Int32Array(unresolved.length);
  unresolved.forEach(({ name, from, line, cause, isCall, family }, at) => {
    out.uint((nameIds[at] = names.idOf(name)));
    out.uint((holders[at] = from));
    out.uint(line);
    out.uint(UNRESOLVED_CAUSES.indexOf(cause) * 2 + Number(isCall));
    out.uint(texts.idOf(family));
    ends[at] = out.length;
  });
  return {
    unresolvedByName: gather(out.bytes, ends, nameIds, names.strings.length),
    unresolvedByNode: gather(out.bytes, ends, holders, nodes.length),
  };
}

export function readSites({ names, texts }: Tables, record: ByteReader): UnresolvedSite[] {
  const sites: UnresolvedSite[] = [];
  while (record.hasMore) {
    const [name, from, line, kind] = [names.text(record.uint()), record.uint(), record.uint(), record.uint()];
    const cause = entryOf(UNRESOLVED_CAUSES, kind >>> 1);
    sites.push({ name, from, line, cause, isCall: kind % 2 === 1, family: texts.text(record.uint()) });
  }
  return sites;
}
