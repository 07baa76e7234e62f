/**
 * Gathers what files offer under a topic (facts/offers.ts). Unlike a namespace's, all of a topic's meanings add up: a
 * template that two views render has the variables of both, and those of the templates that include it.
 */
import { isTopic, TEMPLATE } from '../facts/offers.js';
import { BindingFlag, Space } from '../facts/vocabulary.js';
import { valueOfBinding } from './bindings.js';
import type { Namespace } from './family.js';
import { findDeclaredMember } from './members.js';
import type { LinkedFile } from './linked-file.js';
import type { Binding } from './rows.js';
import { hides, nearest } from './modules.js';
import { hitsOf } from './names.js';
import { alternatives, Kind, Provenance, UNKNOWN_HITS, type Hit, type Value } from './values.js';

const stemOf = ({ path }: LinkedFile): string => path.replace(/\.[^/]*$/, '');

/**
 * Several templates may bear one name. What is offered goes to the one nearest to its giver, in each of its formats,
 * and to none where that leaves a choice.
 */
function meantFor(user: LinkedFile, { table }: Namespace, bindings: readonly Binding[]): Binding[] {
  const templates = table.find(TEMPLATE, Space.Any);
  const hasRivals = templates.length > 1 && templates.some(({ file }) => file === user);
  return bindings.filter(
    ({ file: giver }) =>
      (!giver.isTest || user.isTest) &&
      (!hasRivals || nearest(templates, giver).every(({ file }) => stemOf(file) === stemOf(user))),
  );
}

/** A value that passed through a dependency may have any member, but a dependency's namespace has none of ours. */
const isOpaque = (source: Value): boolean =>
  source.kind === Kind.Unknown || (source.kind === Kind.External && source.provenance !== Provenance.Module);

export function findOffered(
  topic: Namespace,
  name: string,
  spaces: Space,
  user: LinkedFile,
  visited = new Set<Namespace>(),
): readonly Hit[] {
  if (visited.has(topic)) return [];
  visited.add(topic);
  const named = meantFor(user, topic, topic.table.find(name, spaces));
  const symbols = named.filter((binding) => binding.is(BindingFlag.Alias));
  const values = named.filter((binding) => !binding.is(BindingFlag.Alias));
  const closest = nearest(symbols, user);
  const isAmbiguous = name === TEMPLATE && closest.some(({ file }) => stemOf(file) !== stemOf(closest[0]!.file));
  const hits = [...hitsOf([...(isAmbiguous ? [] : closest), ...values], spaces)];
  for (const wildcard of name === TEMPLATE ? [] : meantFor(user, topic, topic.table.wildcards)) {
    if (!(wildcard.spaces & spaces) || hides(wildcard, name)) continue;
    for (const source of alternatives(valueOfBinding(wildcard))) {
      const other = source.kind === Kind.Module && isTopic(source.namespace?.name) ? source.namespace : undefined;
      // A template that no known code renders may pass on anything.
      if (isOpaque(source) || other?.table.wildcards.length === 0) hits.push(...UNKNOWN_HITS);
      hits.push(
        ...(other ? findOffered(other, name, spaces, user, visited) : findDeclaredMember(source, name, spaces, user)),
      );
    }
  }
  return [...new Set(hits)];
}
