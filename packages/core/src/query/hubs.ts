import { oncePerNode, overridersOf } from './relations.js';

const MANY = 20;

/**
 * A method such as `dispose`, with many callers and many overriders. Few of those pairs ever meet, and joining them
 * all would make everything depend on everything.
 */
export const isHub = oncePerNode(
  (snapshot, method) =>
    overridersOf(snapshot, method).length > MANY && snapshot.incoming(method, ['CALLS', 'USES']).length > MANY,
);
