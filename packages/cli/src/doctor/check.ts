export interface Check {
  name: string;
  status: 'ok' | 'warn' | 'fail';
  detail: string;
}

/** Runs a probe that says what it found, or throws what is wrong. */
export async function check(
  name: string,
  probe: () => Promise<string> | string,
  failure: Check['status'] = 'fail',
): Promise<Check> {
  try {
    return { name, status: 'ok', detail: await probe() };
  } catch (error) {
    return { name, status: failure, detail: (error as Error).message };
  }
}
