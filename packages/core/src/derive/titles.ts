import type { GraphNode } from '@gitnexus/snapshot';

/** Path segments that come from a build layout, and say nothing about the code. */
const LAYOUT_SEGMENT =
  /^(?:src|sources?|libs?|pkg|packages|crates|internal|include|main|index|mod|__init__|__main__|java|kotlin|com|org|)$/i;

export function tellingSegments(path: string, isFile: boolean): string[] {
  return (isFile ? path.replace(/(?<=[^/])\.[^/.]*$/, '') : path)
    .split('/')
    .filter((segment) => !LAYOUT_SEGMENT.test(segment));
}

export const titleOf = ({ owner, name }: GraphNode): string => (owner ? `${owner}.${name}` : name);

/** Hands out titles that differ in more than letter case, since areas and flows are looked up by title. */
export class UniqueTitles {
  private readonly uses = new Map<string, number>();

  /** The first candidate that is free, or else the last with a number. */
  take(...candidates: string[]): string {
    const title = candidates.find((candidate) => !this.uses.has(candidate.toLowerCase())) ?? candidates.at(-1)!;
    const uses = (this.uses.get(title.toLowerCase()) ?? 0) + 1;
    this.uses.set(title.toLowerCase(), uses);
    return uses === 1 ? title : this.take(`${title} ${uses}`);
  }
}
