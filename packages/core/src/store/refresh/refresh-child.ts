// The process that `Refresher` starts. It finishes what it was asked, even after its parent has gone.
import { messageOf, StoreError } from '../../base/errors.js';
import { placeOf } from '../common/place.js';
import type { OnProgress } from '../common/types.js';
import { allowTuningV8 } from '../extraction/optimiser.js';
import { completeDatabase, ownEntry, refresh, scheduleMerge } from './refresh.js';
import type { Message, Reply, Request } from './refresher.js';

allowTuningV8();

const memory = {};
let queue = Promise.resolve();

const send = (message: Message): void => void process.send!(message, undefined, {}, () => {});

/** More often than this, news of one stage only slows the work. */
const PROGRESS_EVERY_MS = 100;

function progressSender(id: number): OnProgress {
  let last = { stage: '', at: 0 };
  return (progress) => {
    const isEnd = progress.total !== undefined && progress.done === progress.total;
    if (!isEnd && progress.stage === last.stage && Date.now() - last.at < PROGRESS_EVERY_MS) return;
    last = { stage: progress.stage, at: Date.now() };
    send({ id, progress });
  };
}

async function work(request: Request): Promise<string> {
  const { id, task } = request;
  const onProgress = progressSender(id);
  if (task === 'analyze') {
    const { root, options, isRefresh, earlier } = request;
    const { indexHere } = await import('./analyze.js');
    return JSON.stringify(await indexHere(root, { ...options, onProgress }, { isRefresh, earlier }));
  }
  if (task === 'rehearse') {
    const { rehearse } = await import('../generations/rehearse.js');
    await rehearse(placeOf(ownEntry(request.target.repository)), memory);
    return '';
  }
  const { target, look } = request;
  if (task === 'database') return completeDatabase(target, onProgress);
  const onLayer = (result: string): void => send({ id, result });
  return refresh(target, { look, memory, onProgress, onLayer, isWhole: task === 'whole' });
}

async function answer(request: Request): Promise<Reply> {
  const { id } = request;
  try {
    return { id, result: await work(request) };
  } catch (error) {
    return { id, error: messageOf(error), code: error instanceof StoreError ? error.code : undefined };
  }
}

process.on('message', (request: Request) => {
  queue = queue.then(async () => {
    send(await answer(request));
    if ('target' in request) await scheduleMerge(request.target);
  });
});
send('listening');
