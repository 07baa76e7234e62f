import { expectRoutes } from '../testing/routes.js';

test('Fastify: plugins take prefixes, hooks run by phase, and a shared plugin reaches its parent', () =>
  expectRoutes(
    {
      'app.ts': `import Fastify from 'fastify';
        import fp from 'fastify-plugin';
        import users from './users';
        const app = Fastify().withTypeProvider();
        function trace() {} function health() {}
        app.register(fp(async (server) => { server.addHook('preHandler', trace); }), { prefix: '/ignored' });
        app.register(users, { prefix: '/users' });
        app.register(import('./admin'), { prefix: '/admin' });
        app.route({ method: ['GET', 'HEAD'], url: '/health', handler: health });
        app.cache.get('key', health);`,
      'users.ts': `function auth() {} function own() {} function show() {} function save() {}
        export default async function (instance) {
          instance.get('/:id', { preHandler: [own] }, show);
          instance.post('/', { handler: save });
          instance.addHook('onRequest', auth);
        }`,
      'admin.ts': `export default async (scope) => { scope.get('/stats', async () => ({})); };`,
    },
    [
      'GET /users/:id show [auth, trace, own]',
      'POST /users save [auth, trace]',
      'GET /admin/stats (inline) [trace]',
      'GET /health health [trace]',
      'HEAD /health health [trace]',
    ],
  ));

test('Fastify: autoload takes prefixes from folders', () =>
  expectRoutes(
    {
      'src/app.js': `const path = require('path');
        const AutoLoad = require('@fastify/autoload');
        module.exports = async function (fastify) {
          fastify.register(AutoLoad, { dir: path.join(__dirname, 'routes'), options: { prefix: '/api' } });
        };`,
      'src/routes/users/index.js': `function list() {} module.exports = async (app) => { app.get('/', list); };`,
    },
    ['GET /api/users ? list'],
  ));

test('Hono: chains, base paths, mounts and scoped middleware', () =>
  expectRoutes(
    {
      'app.ts': `import { Hono } from 'hono';
        import { logger } from 'hono/logger';
        import books from './books';
        const app = new Hono().basePath('/api');
        function auth() {} function exact() {} function purge() {}
        app.use(logger());
        app.use('/books/*', auth);
        app.use('/books', exact);
        app.route('/books', books);
        app.on(['PUT', 'PURGE'], '/cache', purge);
        app.get('/me', (c) => c.json(c.get('user')));`,
      'books.ts': `import { Hono } from 'hono';
        function list() {} function show() {} function drop() {} function own() {}
        export default new Hono().get('/', list).get('/:id', show).delete(own, drop);`,
    },
    [
      'GET /api/books list [logger, auth, exact]',
      'GET /api/books/:id show [logger, auth]',
      'DELETE /api/books/:id drop [logger, auth, own]',
      'PUT /api/cache purge [logger]',
      'PURGE /api/cache purge [logger]',
      'GET /api/me (inline) [logger]',
    ],
  ));

test('NestJS: global prefix, versions, module paths, inherited actions and the order of enhancers', () =>
  expectRoutes(
    {
      'src/main.ts': `import { NestFactory, RouterModule } from '@nestjs/core';
        import { Module, RequestMethod, VersioningType } from '@nestjs/common';
        import { Cats, Health } from './cats';
        class Log {} class Everyone {}
        @Module({ controllers: [Cats] }) class Pets {}
        @Module({ imports: [RouterModule.register([{ path: 'pets', module: Pets }])] })
        class App { configure(consumer) { consumer.apply(Log).exclude({ path: 'pets/cats', method: RequestMethod.GET }).forRoutes(Cats); } }
        const app = await NestFactory.create(App);
        app.setGlobalPrefix('api', { exclude: ['health'] });
        app.enableVersioning({ type: VersioningType.URI });
        app.useGlobalGuards(new Everyone());`,
      'src/cats.ts': `import { applyDecorators, Controller, Get, Post as Create, UseGuards, UseInterceptors, Version } from '@nestjs/common';
        class Jwt {} class Cache {}
        const Auth = () => applyDecorators(UseGuards(Jwt));
        abstract class Crud { @Get() list() {} }
        @Controller({ path: 'cats', version: '1' }) @UseInterceptors(Cache)
        export class Cats extends Crud { @Create(':id') @Auth() @Version('2') save() {} helper() {} }
        @Controller() export class Health { @Get('health') check() {} }`,
    },
    [
      'GET /api/v1/pets/cats Crud.list [Everyone, Cache]',
      'POST /api/v2/pets/cats/:id Cats.save [Log, Everyone, Jwt, Cache]',
      'GET /health Health.check [Everyone]',
    ],
  ));

test('Next.js: route files of both routers, with groups, wrappers and the matcher of the middleware', () =>
  expectRoutes(
    {
      'web/next.config.js': `module.exports = { basePath: '/shop' };`,
      'web/src/middleware.ts': `export function middleware() {} export const config = { matcher: ['/api/orders/:path*'] };`,
      'web/src/app/(store)/api/orders/[id]/route.ts': `const withAuth = (run) => (request) => run(request);
        function save() {}
        export async function GET() {}
        export const DELETE = withAuth(async () => {});
        export { save as PUT };
        export const dynamic = 'force-dynamic';
        function POST() {}`,
      'web/src/app/api/test/route.ts': `export function GET() {}`,
      'web/src/app/_lib/route.ts': `export function GET() {}`,
      'web/src/app/about/page.tsx': `export default function About() {}`,
      'web/src/pages/api/users/index.ts': `export default function users(req, res) {}`,
      'web/src/pages/api/helper.ts': `export const size = 1;`,
    },
    [
      'GET /shop/api/orders/[id] GET [middleware]',
      'DELETE /shop/api/orders/[id] DELETE [middleware, withAuth]',
      'PUT /shop/api/orders/[id] save [middleware]',
      'GET /shop/api/test GET',
      '* /shop/api/users users',
    ],
  ));
