import { once } from 'node:events';
import { createInterface } from 'node:readline';

/** Starts `gitnexus serve` in a sandbox, on a free port. */
export async function serve(sandbox, ...flags: string[]) {
  const child = sandbox.start('serve', '--port', '0', ...flags);
  const { value: line } = await createInterface(child.stdout)[Symbol.asyncIterator]().next();
  return { url: JSON.parse(line).url, stop: () => child.kill() && once(child, 'exit') };
}
