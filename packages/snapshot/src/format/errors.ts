/** The snapshot was cut short, altered, or written in another format. Rebuilding the index cures it. */
export class DamagedIndexError extends Error {
  override readonly name = 'DamagedIndexError';

  constructor(problem: string) {
    super(`The index cannot be read: ${problem}. Run \`gitnexus analyze\` to rebuild it.`);
  }
}
