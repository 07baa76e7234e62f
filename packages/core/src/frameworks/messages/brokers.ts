/** Kafka, NATS, MQTT, Redis and JMS: a topic is a name, in every language. */
import type { Term } from '../../semantic/index.js';
import {
  arg,
  either,
  heldAs,
  importing,
  mentioning,
  keyed,
  named,
  option,
  or,
  type Addresses,
  type Argument,
  type Library,
} from './library.js';

const first = named(arg(0));

/** KafkaJS subscribes in one call, and takes the handler in another on the same consumer. */
const runHandler: Argument = ({ code, file, receiver, ref }) => {
  const runs = code.callsNamed(['run'], [file]).filter((run: Term) => run.receiver?.name === receiver?.name);
  const run = runs.find((one) => one.ref?.within === ref?.within) ?? (runs.length === 1 ? runs[0] : undefined);
  return run && option(arg(0), 'eachMessage', 'eachBatch')(run);
};

/** MQTT.js and ioredis take a callback that only confirms a subscription. Messages go to the client's listener. */
const listenerOf: Argument = ({ code, file, receiver, name }) => {
  const event = name === 'psubscribe' ? 'pmessage' : 'message';
  return code
    .callsNamed(['on'], [file])
    .find((on) => on.receiver?.name === receiver?.name && on.args[0]?.literal === event)?.args[1];
};

const eachArgument: Addresses = (call) => call.args.flatMap((topic) => named(() => topic)(call));

const kafka = { name: 'Kafka', broker: 'kafka', on: /kafka|sarama/i };
const nats = { name: 'NATS', broker: 'nats', on: /\bnats\b/i, claims: heldAs(/^(?:nc|nats\w*)$/i) };
const mqtt = { name: 'MQTT', broker: 'mqtt', on: /mqtt/i };
const redis = { name: 'Redis', broker: 'redis', on: /redis/i };

export const BROKERS: readonly Library[] = [
  {
    ...kafka,
    family: 'TypeScript',
    isUsed: importing(/^(?:kafkajs|@confluentinc\/kafka-javascript)$/),
    claims: heldAs(/(?:producer|consumer)$/i),
    sends: [{ calls: 'send', to: keyed(arg(0), 'topic') }],
    handles: [{ calls: 'subscribe', to: keyed(arg(0), 'topic', 'topics'), handler: runHandler }],
  },
  {
    ...kafka,
    family: 'Python',
    isUsed: importing(/^(?:aio|confluent_)?kafka\b/),
    claims: heldAs(/(?:producer|consumer)$/),
    sends: [{ calls: 'send send_and_wait produce', to: named(arg(0, 'topic')) }],
    handles: [
      { calls: 'subscribe', to: named(arg(0, 'topics')) },
      { calls: 'KafkaConsumer AIOKafkaConsumer', to: eachArgument },
    ],
  },
  {
    ...kafka,
    family: 'jvm',
    isUsed: mentioning('KafkaTemplate', 'KafkaListener', 'ProducerRecord', 'KafkaConsumer'),
    sends: [
      { calls: 'send', to: (call) => (call.args.length > 1 ? first(call) : []) },
      { calls: 'ProducerRecord', to: first, isDistinct: true },
    ],
    handles: [
      { marks: 'KafkaListener', to: named(arg(undefined, 'topics')) },
      {
        calls: 'subscribe',
        to: named(({ args: [list] }) =>
          list?.name === 'singletonList' || list?.name === 'singleton' ? list.args[0] : list,
        ),
      },
    ],
  },
  {
    ...kafka,
    family: 'Go',
    isUsed: importing(/sarama|kafka/),
    sends: [
      { calls: 'SendMessage', to: keyed(arg(0), 'Topic') },
      {
        calls: 'WriteMessages',
        to: or(
          keyed(arg(1), 'Topic'),
          keyed(({ receiver }) => receiver, 'Topic'),
        ),
      },
      { calls: 'NewWriter', to: keyed(arg(0), 'Topic') },
    ],
    handles: [
      { calls: 'NewReader', to: keyed(arg(0), 'Topic', 'GroupTopics') },
      { calls: 'ConsumePartition Subscribe SubscribeTopics', to: first },
      { calls: 'Consume', to: named(arg(1)) },
    ],
  },
  {
    ...kafka,
    family: 'C#',
    on: /Kafka|\bI?(?:Producer|Consumer)(?:Builder)?\b/,
    isUsed: mentioning('Confluent', 'Confluent.Kafka'),
    sends: [{ calls: 'Produce ProduceAsync', to: first }],
    handles: [{ calls: 'Subscribe', to: first }],
  },
  {
    ...nats,
    family: 'TypeScript',
    isUsed: importing(/^(?:nats(?:\.ws)?$|@nats-io\/)/),
    sends: [{ calls: 'publish request', to: first }],
    handles: [{ calls: 'subscribe', to: first, handler: either(option(arg(1), 'callback'), arg(1)) }],
  },
  {
    ...nats,
    family: 'Python',
    isUsed: importing(/^nats\b/),
    sends: [{ calls: 'publish request', to: named(arg(0, 'subject')) }],
    handles: [{ calls: 'subscribe', to: named(arg(0, 'subject')), handler: arg(2, 'cb') }],
  },
  {
    ...nats,
    family: 'Go',
    isUsed: importing(/\/nats\.go\b/),
    sends: [
      { calls: 'Publish PublishAsync Request', to: first },
      { calls: 'RequestWithContext', to: named(arg(1)) },
    ],
    handles: [
      { calls: 'Subscribe SubscribeSync ChanSubscribe PullSubscribe', to: first, handler: arg(1) },
      { calls: 'QueueSubscribe', to: first, handler: arg(2) },
    ],
  },
  {
    ...nats,
    family: 'jvm',
    isUsed: mentioning('nats', 'io.nats.client'),
    sends: [{ calls: 'publish request', to: first }],
    handles: [{ calls: 'subscribe', to: first, handler: arg(-1) }],
  },
  {
    ...mqtt,
    family: 'TypeScript',
    isUsed: importing(/^mqtt$/),
    sends: [{ calls: 'publish publishAsync', to: first }],
    handles: [{ calls: 'subscribe subscribeAsync', to: first, handler: listenerOf }],
  },
  {
    ...redis,
    family: 'TypeScript',
    on: /^@?redis\b/,
    isUsed: importing(/^redis$/),
    sends: [{ calls: 'publish', to: first }],
    handles: [{ calls: 'subscribe pSubscribe', to: first, handler: arg(1) }],
  },
  {
    ...redis,
    family: 'TypeScript',
    on: /^ioredis\b/,
    isUsed: importing(/^ioredis$/),
    sends: [{ calls: 'publish', to: first }],
    handles: [{ calls: 'subscribe psubscribe', to: eachArgument, handler: listenerOf }],
  },
  {
    ...redis,
    family: 'Python',
    isUsed: importing(/^redis\b/),
    sends: [{ calls: 'publish', to: named(arg(0, 'channel')) }],
    handles: [{ calls: 'subscribe psubscribe', to: eachArgument }],
  },
  {
    name: 'JMS',
    broker: 'jms',
    family: 'jvm',
    on: /Jms/,
    isUsed: mentioning('JmsTemplate', 'JmsListener'),
    sends: [{ calls: 'send convertAndSend', to: (call) => (call.args.length > 1 ? first(call) : []) }],
    handles: [{ marks: 'JmsListener', to: named(arg(undefined, 'destination')) }],
  },
  {
    name: 'Nest microservices',
    // The transport is chosen at start-up, so its patterns meet only each other.
    broker: 'nest',
    family: 'TypeScript',
    on: /^@nestjs\/microservices/,
    isUsed: importing(/^@nestjs\/microservices$/),
    sends: [{ calls: 'send emit', to: or(keyed(arg(0), 'cmd'), named(arg(0))) }],
    handles: [{ marks: 'MessagePattern EventPattern', to: or(keyed(arg(0), 'cmd'), named(arg(0))) }],
  },
];
