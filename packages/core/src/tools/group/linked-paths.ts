/** Call paths that leave one member over a link. */
import type { NodeIndex } from '@gitnexus/snapshot';
import type { LoadedGroup, Member } from '../../groups/group.js';
import type { CrossLink } from '../../groups/model.js';
import { findPath, reachable, type Hop, type PathOptions } from '../trace/find-path.js';
import type { Located } from './scope.js';

export interface LinkedPath {
  /** The last hop before the link, which makes the call. */
  before: Hop;
  link: CrossLink;
  provider: Member;
  /** The last hop in the provider. Its path starts at the handler. */
  after: Hop;
}

export const lengthOf = ({ before, after }: LinkedPath): number => before.depth + 1 + after.depth;

/** The shortest path over each link that `from` reaches: to `to`, or else to the link's handler. Shortest first. */
export function linkedPaths(
  group: LoadedGroup,
  from: Located,
  to: Located | undefined,
  options: PathOptions,
): LinkedPath[] {
  const { snapshot } = from.member.view;
  const nearest = new Map<NodeIndex | undefined, Hop>(
    reachable(snapshot, from.symbol, options)
      .reverse()
      .map((hop) => [hop.node, hop]),
  );
  const onwards = new Map<NodeIndex, Hop | undefined>();
  const paths = group.linkage().crossLinks.flatMap((link): LinkedPath[] => {
    if (link.from.repo !== from.member.path || (to && link.to.repo !== to.member.path)) return [];
    const before = nearest.get(snapshot.findById(link.from.symbolUid));
    const provider = group.members.find(({ path }) => path === link.to.repo);
    const far = provider?.view.snapshot;
    const handler = far?.findById(link.to.symbolUid);
    if (!before || !provider || !far || handler === undefined) return [];
    if (!to || link.to.routeUid === far.node(to.symbol).id) {
      return [{ before, link, provider, after: { node: handler, depth: 0 } }];
    }
    if (!onwards.has(handler)) onwards.set(handler, findPath(far, handler, to.symbol, options).found);
    const after = onwards.get(handler);
    return after ? [{ before, link, provider, after }] : [];
  });
  return paths.sort((a, b) => lengthOf(a) - lengthOf(b) || b.link.confidence - a.link.confidence);
}
