/** The other names that Django gives to a model and to its fields. */
import type { Spelling } from '@gitnexus/snapshot';
import { inCode, type Spelled } from '../conventions.js';

const RELATION = /= \w*(ForeignKey|OneToOneField|ManyToManyField)\(…(?:, related_name="(.*)")?\)$/;

/** A relation's signature holds what decides those names. */
export const signatureOfRelation = (name: string, kind: string, relatedName: string | undefined): string =>
  `${name} = ${kind}(…${relatedName ? `, related_name="${relatedName}"` : ''})`;

export function djangoSpellings({ name, label, owner = '', signature = '' }: Spelled): Spelling[] {
  if (label === 'Class') return inCode(`${name.toLowerCase()}_set`);
  if (label !== 'Property') return [];
  const [, kind, relatedName] = RELATION.exec(signature) ?? [];
  if (!kind) return inCode(`get_${name}_display`);
  const reverse = relatedName ?? owner.toLowerCase() + (kind === 'OneToOneField' ? '' : '_set');
  return [...inCode(kind === 'ManyToManyField' ? undefined : `${name}_id`), { word: reverse, skipsStrings: true }];
}
