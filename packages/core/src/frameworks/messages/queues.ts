/** Job queues whose jobs go by a name. */
import {
  annotationNamed,
  constructorsOf,
  membersOf,
  parameterAnnotations,
  textOf,
  type Term,
} from '../../semantic/index.js';
import { bindingsAt, makersOf } from '../contracts/written-types.js';
import { functionIn } from './exchange.js';
import {
  arg,
  either,
  importing,
  keyed,
  named,
  option,
  or,
  within,
  type Addresses,
  type Argument,
  type Library,
} from './library.js';
import { markedWith } from './named.js';

const queueName = or(keyed(arg(0), 'name'), named(arg(0)));

/** Nest's `@InjectQueue('mail')`, on a field or on the constructor's parameter that declares it. */
function injectionOf(queue: Term): Term[] {
  return bindingsAt(queue).flatMap(({ decl, name }) => {
    const constructors = decl?.parent ? constructorsOf(decl.parent) : [];
    const marks = constructors.flatMap((constructor) => parameterAnnotations(queue.code, constructor, name));
    const own = decl && annotationNamed(queue.code, decl, 'InjectQueue');
    return own ?? marks.flatMap(({ name, term }) => (name === 'InjectQueue' ? term : []));
  });
}

const receivingQueue: Addresses = ({ receiver }) => {
  if (!receiver) return [];
  const made = makersOf(receiver).filter(({ callee }) => /^bull(?:mq)?(?:\.Queue)?$/.test(callee.externalPath ?? ''));
  return [...new Map(made.map((call) => [call.key, call])).values(), ...injectionOf(receiver)].flatMap(queueName);
};

/** Bull's `add(data)` and `process(5, handler)` name no job. */
const jobName: Argument = ({ args }) => (args.length > 1 && !/^\d+$/.test(textOf(args[0]) ?? '') ? args[0] : undefined);

const processedJob: Addresses = (mark) => {
  const owner = markedWith(mark)?.parent;
  const processor = owner && annotationNamed(mark.code, owner, 'Processor');
  return processor
    ? within(
        () => queueName(processor),
        () => either(option(arg(0), 'name'), arg(0))(mark),
      )(mark)
    : [];
};

/** With `@Process` on its methods, a class's `process` is only one of them. */
const processedQueue: Addresses = (mark) =>
  membersOf(markedWith(mark)!).some((member) => annotationNamed(mark.code, member, 'Process')) ? [] : queueName(mark);

const first = named(arg(0));

export const QUEUES: readonly Library[] = [
  {
    name: 'BullMQ',
    broker: 'bull',
    family: 'TypeScript',
    on: /^bull(?:mq)?\b/,
    isUsed: importing(/^(?:@nestjs\/)?bull(?:mq)?$/),
    sends: [
      { calls: 'add', to: within(receivingQueue, jobName) },
      { calls: 'addBulk upsertJobScheduler', to: receivingQueue },
    ],
    handles: [
      { calls: 'Worker', to: first, handler: arg(1) },
      { calls: 'process', to: within(receivingQueue, jobName), handler: arg(-1) },
      { marks: 'Processor', to: processedQueue, method: 'process' },
      { marks: 'Process', to: processedJob },
    ],
  },
  {
    name: 'pg-boss',
    broker: 'pg-boss',
    family: 'TypeScript',
    on: /^pg-boss\b/,
    isUsed: importing(/^pg-boss$/),
    sends: [{ calls: 'send sendAfter sendThrottled sendDebounced schedule', to: queueName }],
    handles: [{ calls: 'work', to: first, handler: arg(-1) }],
  },
  {
    name: 'Agenda',
    broker: 'agenda',
    family: 'TypeScript',
    on: /agenda\b/,
    isUsed: importing(/^(?:@hokify\/)?agenda$/),
    sends: [
      { calls: 'now create', to: first },
      { calls: 'schedule every', to: named(arg(1)) },
    ],
    handles: [{ calls: 'define', to: first, handler: ({ args }) => args.slice(1).find(functionIn) }],
  },
  {
    name: 'Inngest',
    broker: 'inngest',
    family: 'TypeScript',
    on: /^inngest\b/,
    isUsed: importing(/^inngest$/),
    sends: [
      { calls: 'send', to: keyed(arg(0), 'name') },
      { calls: 'sendEvent', to: keyed(arg(-1), 'name'), isDistinct: true },
    ],
    handles: [
      {
        calls: 'createFunction',
        to: or(keyed(option(arg(0), 'triggers'), 'event'), keyed(arg(1), 'event')),
        handler: arg(-1),
      },
    ],
  },
  {
    name: 'Asynq',
    broker: 'asynq',
    family: 'Go',
    on: /asynq/,
    isUsed: importing(/\/asynq$/),
    sends: [{ calls: 'NewTask', to: first }],
    handles: [{ calls: 'HandleFunc', to: first, handler: arg(1) }],
  },
];
