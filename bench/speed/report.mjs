import { markdownTable } from '../table.mjs';

const LARGE = ['theia', 'django', 'go-stdlib'];

const time = (ms) =>
  ms === Infinity ? 'gave up' : ms < 1000 ? `${ms.toFixed(ms < 10 ? 1 : 0)} ms` : `${(ms / 1000).toFixed(2)} s`;
const size = (bytes) => `${(bytes / 1e6).toFixed(bytes < 1e7 ? 1 : 0)} MB`;
const times = (ratio) => `${ratio.toFixed(2)}×`;

/** What a figure is divided by before it is held against its limit. */
const PEER = { name: 'of the peer', of: ({ peer }, figure) => peer && figure(peer) };
const NODE = { name: 'of `node -e 0`', of: ({ nodeMs }) => nodeMs };
const FULL_INDEX = { name: 'of our full index', of: ({ ours }) => ours.index.ms };
const INDEX_SIZE = { name: 'of our index', of: ({ ours }) => ours.index.indexBytes };
const GIGABYTE = { name: 'GB', of: () => 1e9 };
const ITSELF = { name: 'per line', of: () => 1 };

const only = (corpora, limit) => (corpus) => (corpora.includes(corpus) ? limit : undefined);

const LINES = [
  [
    'Full index',
    (m) => m.index.ms,
    time,
    PEER,
    (corpus) => (LARGE.includes(corpus) ? 0.5 : corpus === 'undici' ? 0.8 : 1),
  ],
  ['Peak memory', (m) => m.index.peakBytes, size, PEER, () => 1],
  [
    'Peak memory, absolute',
    (m) => (m.index.peakBytes > 2e9 ? m.index.peakBytes : undefined),
    size,
    GIGABYTE,
    only(['linux'], 8),
  ],
  ['Index size', (m) => m.index.indexBytes, size, PEER, () => 1],
  ['Nothing changed', (m) => m.unchanged, time, NODE, only(['theia'], 6)],
  ['First cypher', (m) => m.cypher?.ms, time, FULL_INDEX, () => undefined],
  ['Database size', (m) => m.cypher?.databaseBytes, size, INDEX_SIZE, () => undefined],
  ...Object.entries({ context: 1.5, impact: 1.5, query: 1.5, explore: 5 }).map(([kind, target]) => [
    `Warm ${kind}, p95`,
    (m) => m.warm?.[kind],
    time,
    NODE,
    only(['go-stdlib'], target),
  ]),
  ...Object.entries({ body: 'Edited body', declaration: 'Added declaration', file: 'New file' }).flatMap(
    ([kind, name]) => [
      [
        `${name}, median`,
        (m) => m.edit?.[kind]?.median,
        time,
        NODE,
        (corpus) => ({ 'go-stdlib': 6, linux: 30 })[corpus],
      ],
      [`${name}, against the peer`, (m) => m.edit?.[kind]?.median, time, PEER, only(['go-stdlib'], 1)],
      [`${name}, first`, (m) => m.edit?.[kind]?.first, time, NODE, only(['go-stdlib'], 15)],
      [`${name}, slowest`, (m) => m.edit?.[kind]?.slowest, time, NODE, () => undefined],
    ],
  ),
  ['Time, tenth to whole', (m) => m.scaling?.time, times, ITSELF, only(['go-stdlib'], 1.5)],
  ['Memory, tenth to whole', (m) => m.scaling?.memory, times, ITSELF, only(['go-stdlib'], 1.5)],
];

function rowsOf(result) {
  return LINES.filter(([, figure]) => figure(result.ours) >= 0).map(([work, figure, show, base, limitOn]) => {
    const ratio = figure(result.ours) / base.of(result, figure);
    const limit = ratio >= 0 ? limitOn(result.corpus) : undefined;
    return [
      result.corpus,
      work,
      show(figure(result.ours)),
      result.peer && figure(result.peer) !== undefined ? show(figure(result.peer)) : '',
      Number.isFinite(ratio) ? `${ratio.toFixed(2)} ${base.name}` : '',
      limit === undefined ? '' : `≤ ${limit}: ${ratio <= limit ? 'met' : 'MISSED'}`,
    ];
  });
}

export const report = (results, peerName) =>
  markdownTable([['Corpus', 'Work', 'GitNexus', peerName, 'Ratio', 'Target'], ...results.flatMap(rowsOf)]);
