import { indexed } from '../testing/ask.js';

test('impact lists the routes that a change reaches', async () => {
  const ask = await indexed({
    'app.js': `const app = require('express')();
      function load() {}
      function show() { load(); }
      app.get('/users', show);
      app.get('/health', () => {});`,
  });
  const { affected_routes, summary } = await ask('impact', { target: 'load', direction: 'upstream' });
  expect([affected_routes, summary.routes_affected]).toEqual([
    [{ route: '/users', method: 'GET', role: 'handler' }],
    1,
  ]);
  expect((await ask('impact', { target: 'load', direction: 'downstream' })).affected_routes).toBeUndefined();
});
