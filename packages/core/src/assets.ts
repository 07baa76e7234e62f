/** A file that the build puts beside the bundle: a grammar, a worker. `src/` and `dist/` are siblings, so both find it. */
export const assetUrl = (name: string): URL => new URL(`../dist/${name}`, import.meta.url);
