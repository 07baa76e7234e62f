import { graphOf } from '../../../testing/check-graph.js';
import { httpCallsIn, keyName, type HttpCall } from '../http-call.js';

export const callsIn = async (program: Record<string, string>): Promise<HttpCall[]> =>
  (await graphOf(program)).nodes.flatMap(httpCallsIn);

/** `GET ~/users file:line`, where `~` is an unknown base. */
export async function expectCalls(program: Record<string, string>, expected: string[]): Promise<void> {
  const found = (await callsIn(program)).map(
    ({ method, host = '', hasUnknownBase, path, filePath, line }) =>
      `${method} ${host}${hasUnknownBase ? '~' : ''}${path} ${filePath}:${line}`,
  );
  expect(found.sort()).toEqual(expected.toSorted());
}

/** The keys that are read from each path, as `user.name:line`, with `?` where they may belong to another response. */
export async function expectReads(program: Record<string, string>, expected: Record<string, string>): Promise<void> {
  const found = (await callsIn(program)).map(({ path, reads }) => [
    path,
    reads.map((read) => `${keyName(read.path)}:${read.line}${read.isShared ? '?' : ''}`).sort(),
  ]);
  const wanted = Object.entries(expected).map(([path, reads]) => [path, reads.split(' ').filter(Boolean).sort()]);
  expect(Object.fromEntries(found)).toEqual(Object.fromEntries(wanted));
}
