import { spawn } from 'node:child_process';
import { once } from 'node:events';
import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { jest } from '@jest/globals';
import { acquireLock, acquireSlot } from './index.js';

const built = new URL('../dist/index.js', import.meta.url).href;
const scratch = () => mkdtempSync(join(tmpdir(), 'lock é '));
const children = [];

function start(script, ...args) {
  const source = `import * as fs from 'node:fs'; import { acquireLock, acquireSlot } from ${JSON.stringify(built)};
    const [, path, other] = process.argv; ${script}`;
  const child = spawn(process.execPath, ['--input-type=module', '-e', source, ...args], {
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  children.push(child);
  return child;
}

/** A process that tries `acquire`, says whether it got it, and stays. */
async function holder(acquire, path) {
  const child = start(`console.log(Boolean(${acquire})); process.stdin.resume();`, path);
  const [answer] = await once(child.stdout, 'data');
  return { child, holds: String(answer).trim() === 'true' };
}

async function kill(child) {
  child.kill('SIGKILL');
  await once(child, 'exit');
}

const ownerFile = (claim) => join(claim, readdirSync(claim)[0]);

function age(claim, seconds) {
  const then = Date.now() / 1000 - seconds;
  utimesSync(ownerFile(claim), then, then);
}

function rewriteOwner(claim, change) {
  renameSync(ownerFile(claim), join(claim, change(readdirSync(claim)[0].split('-')).join('-')));
}

afterEach(() => {
  jest.restoreAllMocks();
  for (const child of children.splice(0)) child.kill('SIGKILL');
});

describe('slots', () => {
  test('exactly three of eight racing processes get one, and a killed owner frees its own', async () => {
    const folder = scratch();
    const all = await Promise.all(Array.from({ length: 8 }, () => holder('acquireSlot(path)', folder)));
    const holders = all.filter(({ holds }) => holds);
    expect(holders).toHaveLength(3);
    expect(acquireSlot(folder, { waitMs: 20 })).toBeUndefined();
    await kill(holders[1].child);
    expect(acquireSlot(folder)).toBeDefined();
    expect(acquireSlot(folder)).toBeUndefined();
  });

  test('an old slot is taken over, and its first owner cannot release the second', () => {
    const folder = scratch();
    const first = acquireSlot(folder, { slots: 1 });
    age(join(folder, 'slot-0'), 25);
    expect(acquireSlot(folder, { slots: 1 })).toBeUndefined();
    age(join(folder, 'slot-0'), 31);
    const second = acquireSlot(folder, { slots: 1 });
    first.release();
    expect(acquireSlot(folder, { slots: 1 })).toBeUndefined();
    second.release();
    expect(readdirSync(folder)).toEqual([]);
  });

  test("another user's process counts as alive", () => {
    const folder = scratch();
    acquireSlot(folder, { slots: 1 });
    jest.spyOn(process, 'kill').mockImplementation(() => {
      throw Object.assign(new Error(), { code: 'EPERM' });
    });
    expect(acquireSlot(folder, { slots: 1 })).toBeUndefined();
  });

  test('links are never followed, and junk does not block a slot', () => {
    const [folder, outside] = [scratch(), scratch()];
    writeFileSync(join(outside, 'precious'), '');
    symlinkSync(outside, join(folder, 'slot-0'), 'junction');
    mkdirSync(join(folder, 'slot-1'));
    writeFileSync(join(folder, 'slot-1', 'junk'), '');
    expect([1, 2, 3, 4].map(() => Boolean(acquireSlot(folder)))).toEqual([true, true, true, false]);
    symlinkSync(outside, join(folder, 'linked'), 'junction');
    expect(() => acquireSlot(join(folder, 'linked'))).toThrow('symbolic link');
    expect(readdirSync(outside)).toEqual(['precious']);
  });
});

describe('the exclusive lock', () => {
  test('processes that all find a dead owner still take turns', async () => {
    const folder = scratch();
    const [lock, counter] = [join(folder, 'writer'), join(folder, 'counter')];
    writeFileSync(counter, '0');
    const dying = await holder('await acquireLock(path)', lock);
    const increment = `for (let turn = 0; turn < 10; turn++) {
      const lock = await acquireLock(path, { waitMs: Infinity, onWait: () => console.log('waiting') });
      const count = Number(fs.readFileSync(other, 'utf8'));
      await new Promise((resolve) => setTimeout(resolve, 1));
      fs.writeFileSync(other, String(count + 1));
      lock.release();
    }`;
    const racers = Array.from({ length: 6 }, () => start(increment, lock, counter));
    await Promise.all(racers.map((racer) => once(racer.stdout, 'data')));
    dying.child.kill('SIGKILL');
    await Promise.all(racers.map((racer) => once(racer, 'exit')));
    expect(readFileSync(counter, 'utf8')).toBe('60');
    expect(readdirSync(folder)).toEqual(['counter']);
  });

  test('a live owner keeps it, however old', async () => {
    const lock = join(scratch(), 'writer');
    await holder('await acquireLock(path)', lock);
    age(lock, 125);
    expect(await acquireLock(lock, { waitMs: 30 })).toBeUndefined();
  });

  test('an owner on another machine keeps it until it falls silent', async () => {
    const lock = join(scratch(), 'writer');
    await kill((await holder('await acquireLock(path)', lock)).child);
    rewriteOwner(lock, ([pid, started, , nonce]) => [pid, started, 'ff', nonce]);
    expect(await acquireLock(lock)).toBeUndefined();
    age(lock, 125);
    (await acquireLock(lock)).release();
  });

  (process.platform === 'linux' ? test : test.skip)(
    "a process that got a dead owner's pid does not own it",
    async () => {
      const lock = join(scratch(), 'writer');
      await holder('await acquireLock(path)', lock);
      rewriteOwner(lock, ([pid, started, ...rest]) => [pid, Number(started) - 1, ...rest]);
      const taken = await acquireLock(lock);
      expect(taken).toBeDefined();
      taken.release();
    },
  );
});
