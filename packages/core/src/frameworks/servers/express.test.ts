import { check } from '../../testing/check-graph.js';
import { expectRoutes } from '../testing/routes.js';

const shop = {
  'app.js': `const express = require('express');
    const { API } = require('./names');
    const app = express();
    function log(req, res, next) {}
    function late(req, res, next) {}
    app.use(express.json(), log);
    app.use((error, req, res, next) => {});
    app.get('/health', (req, res) => res.send(ping()));
    app.use(API + '/v1', require('./users'));
    app.use(late);
    app.get('view engine');
    function ping() {}`,
  'names.js': `exports.API = '/api';`,
  'users.js': `const { Router: Make } = require('express');
    const router = Make();
    const auth = (role) => (req, res, next) => {};
    const safely = (run) => (req, res, next) => run(req, res).catch(next);
    function list() {} function show() {} function drop() {} function admin() {}
    router.get(['/users', '/people'], list);
    router.use('/users/:id', admin);
    router.route('/users/:id').get(show).delete([auth('root')], safely(drop));
    module.exports = router;`,
  'app.test.js': `const app = require('express')(); app.get('/fixture', () => {});`,
};

test('prefixes join across files, and middleware applies in order to what follows it', () =>
  expectRoutes(shop, [
    'GET /health (inline) [express.json, log]',
    'GET /api/v1/users list [express.json, log]',
    'GET /api/v1/people list [express.json, log]',
    'GET /api/v1/users/:id show [express.json, log, admin]',
    'DELETE /api/v1/users/:id drop [express.json, log, admin, auth, safely]',
  ]));

test('handlers and middleware have edges, and an inline handler owns its calls', () =>
  check(
    shop,
    [
      'HANDLES_ROUTE users.js#show -> users.js#/api/v1/users/:id',
      'WRAPS app.js#log -> app.js#/health',
      'CALLS app.js#GET /health -> app.js#ping',
    ],
    ['CALLS app.js -> app.js#ping', 'WRAPS app.js#late -> app.js#/health'],
  ));

test('each row of a table and each router of a factory keeps to its own values', () =>
  expectRoutes(
    {
      'app.ts': `import express, { Router } from 'express';
        const make = () => Router();
        const [a, b] = [make(), make()];
        function one() {} function two() {}
        a.get('/one', one);
        b.get('/two', two);
        function crud(name, run) { const router = Router(); router.put('/' + name, run); return router; }
        const app = express();
        [{ path: '/a', router: a }, { path: '/b', router: b }].forEach((row) => app.use(row.path, row.router));
        app.use('/x', crud('cats', one));
        app.use('/y', crud('dogs', two));`,
    },
    ['GET /a/one one', 'GET /b/two two', 'PUT /x/cats one', 'PUT /y/dogs two'],
  ));

test('routers in classes and parameters are followed, and look-alikes are left out', () =>
  expectRoutes(
    {
      'app.ts': `import express from 'express';
        import axios from 'axios';
        class Base { router = express.Router(); }
        class Cats extends Base { constructor() { super(); this.router.get('/', this.list.bind(this)); } list() {} }
        class Dogs extends Base { constructor() { super(); this.router.post('/', this.add); } add = () => {}; }
        const app = express();
        function guard() {} function ping() {}
        function late(server) { server.get('/ping', ping); }
        app.use('/cats', new Cats().router).use('/dogs', new Dogs().router);
        app.use(guard);
        late(app);
        const api = axios.create();
        api.get('/remote', { params: {} });
        export const read = (cache) => cache.get('/key', () => {});
        export const plugin = (router) => router.get('/loose', ping);`,
    },
    ['GET /cats Cats.list', 'POST /dogs Dogs.add', 'GET /ping ping [guard]', 'GET /loose ? ping'],
  ));

test('a regular expression stands for its paths, and an error handler is no handler', () =>
  expectRoutes(
    {
      'app.js': String.raw`const app = require('express')();
        function show() {} function failed(error, req, res, next) {}
        app.get(/^\/files\/(\d+)(?:\/raw)?$/, show, failed);`,
    },
    ['GET /files/<param> show', 'GET /files/<param>/raw show'],
  ));

test('`all` in a chain is middleware, and what is used under an unknown path wraps nothing', () =>
  expectRoutes(
    {
      'app.js': `const express = require('express');
        const app = express();
        function auth() {} function list() {} function other() {}
        const routers = { pets: express.Router().get('/pets', list) };
        Object.values(routers).forEach((router) => app.use('/v1', router));
        app.use('/' + process.argv[2], other);
        app.route('/users').all(auth).get(list);`,
    },
    ['GET /v1/pets list', 'GET /users list [auth]'],
  ));
