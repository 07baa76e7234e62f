import fc from 'fast-check';
import { encodeSnapshot, readSnapshot, splitWords } from '../index.js';
import { anyGraph, graphWith } from '../testing/graphs.js';
import { termOf } from './terms.js';

/** Searches the given symbols, and returns `Owner.name` of each hit. */
function find(query, ...symbols) {
  const nodes = symbols.map((symbol, at) => ({
    ...{ id: `${at}`, label: 'Function', filePath: 'lib/main.ts', startLine: 1, endLine: 1 },
    ...(typeof symbol === 'string' ? { name: symbol } : symbol),
  }));
  const { hits } = readSnapshot(encodeSnapshot(graphWith({ nodes }))).search(query, 10);
  return hits.map(({ node }) => [nodes[node].owner, nodes[node].name].filter(Boolean).join('.'));
}

it.each([
  ['parseHTTPHeader_v2', 'parse http header v2'],
  ['MAX_FILE_SIZE', 'max file size'],
  ['listURLsFor', 'list urls for'],
  ['sha256Sum UTF8Decoder', 'sha256 sum utf8 decoder'],
  ['größeÄndern', 'größe ändern'],
  ['получитьДанные', 'получить данные'],
  ['get用户名', 'get 用 用户 户 户名 名'],
  ['src/my-file.ts', 'src my file ts'],
])('splits %s', (text, words) => expect(splitWords(text).join(' ')).toBe(words));

it.each([
  'parse parser parsers parsing parsed parses',
  'validate validation validator validating',
  'render renders rendering renderer rendered',
  'query queries queried querying',
  'class classes',
  'run running runner',
  'add added adding',
  'call calls caller called',
  'cache caches caching cached',
  'user users',
  'café cafe',
])('gives one term to %s', (words) => expect(new Set(words.split(' ').map(termOf)).size).toBe(1));

describe('search', () => {
  it('puts exact names first and tests last', () => {
    const test = { name: 'route', owner: 'Spec', isTest: true };
    const field = { name: 'route', owner: 'Request', label: 'Property' };
    const weak = { name: 'dispatch', signature: 'dispatch(route)' };
    expect(find('route', test, weak, 'addRoute', field, 'Route', 'other')).toEqual([
      ...['Route', 'Request.route', 'addRoute', 'dispatch', 'Spec.route'],
    ]);
  });

  it('leads with a test that is asked for by its name', () => {
    expect(find('test_login', 'login', { name: 'test_login', isTest: true })).toEqual(['test_login', 'login']);
  });

  it.each([
    ['a doc comment', 'retries', { name: 'send', description: 'Sends with one retry.' }],
    ['a signature', 'timeout', { name: 'send', signature: 'send(timeoutMs: number)' }],
    ['a path', 'billing', { name: 'send', filePath: 'src/billing/mail.ts' }],
    ['Chinese', '用户', { name: 'send', description: '向用户发送邮件' }],
    ['Japanese', 'メール', { name: 'send', description: 'メールを送信する' }],
    ['accents', 'resume', { name: 'send', description: 'Envoie le résumé' }],
    ['a longer form', 'auth', { name: 'authenticate' }],
    ['an abbreviation', 'configuration', { name: 'loadConfig' }],
    ['a compound', 'websocket', { name: 'openWebSocket' }],
    ['a compound written apart', 'data base', { name: 'openDatabase' }],
    ['a name without words', '$', { name: '$' }],
  ])('matches %s', (_, query, symbol) => expect(find(query, 'unrelated', symbol)).toEqual([symbol.name]));

  it('takes `Owner.member` and spaced words as exact names', () => {
    const members = [{ name: 'saveUserAs' }, { name: 'save', owner: 'Order' }, { name: 'save', owner: 'User' }];
    expect(find('User.save', ...members)[0]).toBe('User.save');
    expect(find('save user', 'userSave', 'save_user')[0]).toBe('save_user');
  });

  it('prefers all the words of a question to one, and ignores its filler', () => {
    expect(find('how is the session token refreshed', 'isThe', 'token', 'refreshSessionToken')).toEqual([
      ...['refreshSessionToken', 'token'],
    ]);
  });

  it('counts a very common word of the path only for what matches otherwise', () => {
    const files = Array.from({ length: 300 }, (_, at) => [
      { name: `${at}.ts`, label: 'File', filePath: `server/${at}.ts` },
      { name: at === 299 ? 'loadUser' : 'idle', filePath: `server/${at}.ts` },
    ]);
    const found = find('server load', { name: 'loadPage', filePath: 'client/a.ts' }, ...files.flat());
    expect(found.slice(0, 3)).toEqual(['loadUser', 'loadPage', '0.ts']);
  });

  it('leaves out folders, areas and flows', () => {
    const derived = ['Folder', 'Community', 'Process'].map((label) => ({ name: 'main', label }));
    expect(find('main', 'first', ...derived, 'last')).toEqual(['first', 'last']);
  });

  it('gives the same order and total at any limit', () => {
    const property = fc.property(anyGraph, fc.nat(5), (graph, limit) => {
      const snapshot = readSnapshot(encodeSnapshot(graph));
      const all = snapshot.search('run src', Infinity);
      const scores = all.hits.map(({ score }) => score);
      expect(scores).toEqual(scores.toSorted((a, b) => b - a));
      expect(snapshot.search('run src', limit)).toEqual({ hits: all.hits.slice(0, limit), total: all.hits.length });
    });
    fc.assert(property, { seed: 7, numRuns: 30 });
  });
});
