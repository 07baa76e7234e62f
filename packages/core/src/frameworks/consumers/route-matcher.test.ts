import fc from 'fast-check';
import { contractPath, isRemote, routeMatcher } from './route-matcher.js';

function reached(routes, call, hasUnknownBase?) {
  const parse = (text) => ({ method: text.split(' ')[0], path: text.split(' ')[1], text });
  return routeMatcher(routes.map(parse))({ ...parse(call), hasUnknownBase }).map(({ route }) => route.text);
}

test.each([':id', '{id}', '{id:int}', '<int:id>', '[id]', '(?P<id>[^/]+)', ':id(\\d+)', '{id:[0-9]{2}}'])(
  'the parameter %s takes a value or a literal',
  (parameter) => {
    const route = `GET /users/${parameter}/posts`;
    expect(reached([route], 'GET /users/{user}/posts')).toEqual([route]);
    expect(reached([route], 'GET /users/7/posts/')).toEqual([route]);
    expect(reached([route], 'GET /users/7')).toEqual([]);
    expect(contractPath(`/users/${parameter}/posts/`)).toBe('/users/{param}/posts');
  },
);

test('the closest route wins, and the method must fit', () => {
  const routes = ['GET /users/:id', 'GET /users/me', 'PUT /users/:id', '* /users/*', 'GET /*', 'GET /'];
  expect(reached(routes, 'GET /users/me')).toEqual(['GET /users/me']);
  expect(reached(routes, 'GET /users/{id}')).toEqual(['GET /users/:id']);
  expect(reached(routes, 'PUT /users/me')).toEqual(['PUT /users/:id']);
  expect(reached(routes, 'DELETE /users/a/b')).toEqual(['* /users/*']);
  expect(reached(routes, '* /users/{id}')).toEqual(['GET /users/:id', 'PUT /users/:id']);
  expect(reached(routes, 'GET /')).toEqual(['GET /']);
  expect(reached(routes, 'GET /other')).toEqual([]);
  expect(reached(['GET /a/:b?', 'GET /f/:name.json'], 'GET /a')).toEqual(['GET /a/:b?']);
  expect(reached(['GET /f/:name.json'], 'GET /f/{name}.csv')).toEqual([]);
});

test('only an unknown base may stand for the start of a path', () => {
  const routes = ['GET /api/users/:id', 'GET /api/admin/users/:id', 'GET /api/tags/:tag'];
  expect(reached(routes, 'GET /users/{id}', true)).toEqual(['GET /api/users/:id']);
  expect(reached(routes, 'GET /users/{id}')).toEqual([]);
  expect(reached(routes, 'GET /anything', true)).toEqual([]);
});

test('a proxy may take a prefix off, unless the server has that prefix itself', () => {
  expect(reached(['GET /owners/:id', 'GET /api/pets'], 'GET /api/customers/owners/7')).toEqual(['GET /owners/:id']);
  expect(reached(['GET /owners/:id', 'GET /api/pets'], 'GET /api/owners/7')).toEqual([]);
  expect(reached(['GET /owners/:id'], 'GET /admin/owners/7')).toEqual([]);
});

test('a route whose prefix is unknown takes any', () => {
  const match = routeMatcher([{ path: '/{?}/owners/:id', isPartial: true }]);
  expect(match({ method: 'GET', path: '/a/b/owners/7' })).toMatchObject([{ confidence: 0.7 }]);
});

test('hosts on the internet are told from local ones', () => {
  const hosts = ['api.example.com', 'localhost:3000', '127.0.0.1:80', 'backend', 'api.svc.cluster.local', undefined];
  expect(hosts.filter((host) => isRemote({ host }))).toEqual(['api.example.com']);
});

test('a call that spells a route reaches that route alone', () => {
  const paths = fc.array(fc.constantFrom('a', 'b', ':p'), { maxLength: 3 }).map((parts) => ['/v', ...parts].join('/'));
  fc.assert(
    fc.property(fc.uniqueArray(paths, { minLength: 1 }), (all) => {
      const routes = all.map((path) => `GET ${path}`);
      for (const route of routes) expect(reached(routes, route.replaceAll(':p', '{x}'))).toEqual([route]);
    }),
    { seed: 7 },
  );
});
