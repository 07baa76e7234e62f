import { readFileSync, writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { locateIndex, openSnapshot } from '@gitnexus/snapshot/disk';
import { contentsOf } from '../testing/contents.js';
import { placeOf } from './common/place.js';
import { rehearse } from './generations/rehearse.js';
import { analyze, findRepository } from './index.js';
import { mergeWhenQuiet } from './refresh/merge.js';
import { refresh } from './refresh/refresh.js';
import { entryOf } from './registry/repositories.js';
import {
  functionsIn,
  isolateEachTest,
  open,
  quickIndex,
  runBuilt,
  scratch,
  storeFiles,
  write,
} from './testing/repos.js';
import { assetUrl } from '../assets.js';

const FAIL_AT = ['--import', new URL('testing/fail-at.mjs', import.meta.url).href];

/** Enough source for the index to take layers. */
const BALLAST = { 'ballast.py': '# Nothing to see here.\n'.repeat(10_000) };
const START = {
  ...BALLAST,
  'shop/cart.py': 'def total(): pass\n',
  'shop/pay.py': 'from shop.cart import total\ndef pay(): total()\n',
};
const EDITS = {
  'shop/cart.py': 'def fresh(): pass\ndef total(): fresh()\n',
  'till/main.py': 'from shop.pay import pay\ndef main(): pay()\n',
};

const refreshed = (root) => refresh({ repository: findRepository(root) });
const isLayered = (root) => locateIndex(root).layer !== undefined;

function readAsHook(root) {
  const snapshot = openSnapshot(locateIndex(root));
  try {
    return contentsOf(snapshot, ['total', 'fresh']);
  } finally {
    snapshot.close();
  }
}

async function layered() {
  const root = write(scratch(), START);
  await quickIndex(root);
  await refreshed(write(root, EDITS));
  expect(isLayered(root)).toBe(true);
  return root;
}

async function wholeOf(...versions) {
  const root = write(scratch(), Object.assign({}, ...versions));
  await quickIndex(root);
  return root;
}

const flowsIn = ({ snapshot }) => snapshot.nodesWithLabel('Process').map((flow) => snapshot.node(flow).name);

isolateEachTest();
beforeEach(() => (process.env.GITNEXUS_MERGE_AFTER_MS = '0'));

test('an edit is answered from a layer, and a process of its own then merges it', async () => {
  const root = write(scratch(), START);
  await quickIndex(root);
  const [base] = storeFiles(root, '.graph');
  const index = open(write(root, EDITS));
  const view = await index.view();
  expect(functionsIn(view)).toEqual(['fresh', 'main', 'pay', 'total']);
  expect([view.snapshot.isLayered, view.staleness.areasAndFlowsLag]).toEqual([true, true]);
  expect(view.meta.stats).toMatchObject({ files: 4, nodes: view.snapshot.nodeCount, edges: view.snapshot.edgeCount });
  expect(storeFiles(root, '.graph')).toContain(base);

  for (let tries = 0; tries < 1000 && isLayered(root); tries++) await sleep(50);
  const [merged, whole] = [await index.view(), await open(await wholeOf(START, EDITS)).view()];
  expect(merged.staleness.areasAndFlowsLag).toBeUndefined();
  expect(flowsIn(merged)).toEqual(flowsIn(whole));
  expect(flowsIn(merged)).not.toEqual(flowsIn(view));
});

test('hooks read a base and its layer as the graph of a whole index', async () => {
  expect(readAsHook(await layered())).toEqual(readAsHook(await wholeOf(START, EDITS)));
});

test('a rehearsal writes nothing, and leaves no trace in the next layer', async () => {
  const root = write(scratch(), START);
  await quickIndex(root);
  const [memory, stored] = [{}, storeFiles(root, '')];
  await rehearse(placeOf(entryOf({ path: root })), memory);
  expect([memory.caches.opened.base.recent.links.size > 0, storeFiles(root, '')]).toEqual([true, stored]);
  await refresh({ repository: findRepository(write(root, EDITS)) }, { memory });
  expect(readAsHook(root)).toEqual(readAsHook(await wholeOf(START, EDITS)));
});

test.each([
  ['a view that must be whole', (root) => open(root).view({ whole: true })],
  ['the database', async (root) => (await open(root).view()).databaseFile()],
  ['analyze', analyze],
])('%s merges the layer first', async (_, ask) => {
  const root = await layered();
  await ask(root);
  expect(isLayered(root)).toBe(false);
});

test('an edit during a merge is laid on the new base', async () => {
  const root = await layered();
  const [base, later] = [locateIndex(root).snapshot.name, { 'shop/pay.py': null, 'shop/tax.py': 'def tax(): pass\n' }];
  // The refresh holds the writer's lock before the merge has read anything.
  await Promise.all([refreshed(write(root, later)), mergeWhenQuiet({ repository: findRepository(root) })]);
  expect([isLayered(root), locateIndex(root).snapshot.name === base]).toEqual([true, false]);
  const { 'shop/pay.py': removed, ...rest } = { ...START, ...EDITS, ...later };
  expect([removed, readAsHook(root)]).toEqual([null, readAsHook(await wholeOf(rest))]);
});

test('a merge that is killed at any step leaves the graph as it was', async () => {
  const root = await layered();
  const wanted = readAsHook(root);
  const target = JSON.stringify({ repository: findRepository(root) });
  const script = `process.argv[2] = args; await import(${JSON.stringify(assetUrl('merge-child.js').href)})`;
  let deaths = 0;
  // Writing a file takes two steps, and the second shows all that the first does.
  for (let step = 2; isLayered(root); step += 2) {
    Object.assign(process.env, { FAIL_AT: String(step), FAIL_WITH: 'kill' });
    if ((await runBuilt(script, target, FAIL_AT)).code !== 0) deaths++;
    expect(readAsHook(root)).toEqual(wanted);
  }
  expect(deaths).toBeGreaterThan(3);
}, 600_000);

test.each(['.ledger', '.facts', '.layer', '.state'])(
  'an altered %s is made anew by the next edit',
  async (extension) => {
    const root = await layered();
    for (const file of storeFiles(root, extension)) writeFileSync(file, readFileSync(file).reverse());
    await refreshed(write(root, { 'shop/tax.py': 'def tax(): pass\n' }));
    expect(functionsIn(await open(root).view())).toEqual(['fresh', 'main', 'pay', 'tax', 'total']);
  },
);
