import { indexed, short } from '../testing/ask.js';

let ask;
beforeAll(async () => {
  ask = await indexed({
    'main.py':
      'from orders import place_order\ndef main():\n    place_order()\nif __name__ == "__main__":\n    main()\n',
    'orders.py':
      'def place_order():\n    validate_order()\ndef validate_order():\n    store_order()\ndef store_order(): pass\n',
    'mail.py': 'def order_mail(): pass\n',
    'print.py': 'def order_slip(): pass\n',
    'tests/test_orders.py': 'def test_order(): pass\n',
  });
});

const ranked = ({ process_symbols, definitions }) => [
  ...new Set([...process_symbols, ...definitions].sort((a, b) => a.rank - b.rank).map(short)),
];

test('matches are grouped by flow, and join on process_id', async () => {
  const answer = await ask('query', { search_query: 'validate order' });
  expect(ranked(answer)[0]).toBe('validate_order');
  expect(answer.processes[0].summary).toContain('main →');
  for (const { id, symbol_count } of answer.processes) {
    expect(answer.process_symbols.filter(({ process_id }) => process_id === id)).toHaveLength(symbol_count);
  }
  expect(answer.definitions.map(short)).toContain('order_mail');
  expect(answer.definitions.map(short)).not.toContain('validate_order');
});

test('pages neither skip nor repeat', async () => {
  const whole = await ask('query', { search_query: 'order' });
  const seen = [];
  for (let offset = 0; offset !== undefined;) {
    const page = await ask('query', { search_query: 'order', limit: 1, max_symbols: 1, offset });
    seen.push(...ranked(page));
    offset = page.pagination.nextOffset;
  }
  expect(seen).toEqual(ranked(whole));
  expect(seen).toHaveLength(whole.pagination.total);
});

test('the task breaks ties', async () => {
  for (const [task_context, first, second] of [
    ['sending mail', 'order_mail', 'order_slip'],
    ['print a slip', 'order_slip', 'order_mail'],
  ]) {
    const names = ranked(await ask('query', { search_query: 'order', task_context }));
    expect(names.indexOf(first)).toBeLessThan(names.indexOf(second));
  }
});

test('sections filter, and source and chain come on request', async () => {
  const answer = await ask('query', {
    search_query: 'validate_order',
    include_content: true,
    chain_depth: 1,
    response_sections: ['process_symbols'],
  });
  expect(answer.process_symbols[0]).toMatchObject({
    content: 'def validate_order():\n    store_order()',
    chain: { callers: [{ name: 'place_order' }] },
  });
  expect(answer).not.toHaveProperty('processes');
  expect(answer.response_filter.omitted).toContain('processes');
});

test('no match is said, not just empty', async () => {
  expect(await ask('query', { search_query: 'zebra' })).toMatchObject({ definitions: [], warning: expect.any(String) });
});

test('words that only a body holds find its symbol, and an exact name still leads', async () => {
  const inBodies = await indexed({
    'cards.py': 'def charge():\n    raise ValueError("The issuer refused this payment")\ndef refund(): pass\n',
    'issuer.py': 'def issuer(): pass\n',
  });
  expect(ranked(await inBodies('query', { search_query: 'The issuer refused this payment' }))[0]).toBe('charge');
  expect(ranked(await inBodies('query', { search_query: 'issuer' }))[0]).toBe('issuer');
});
