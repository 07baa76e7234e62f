export * from './graph.js';
export type * from './snapshot.js';
