import { check } from '../../testing/check-graph.js';
import { expectRoutes } from '../testing/routes.js';

const app = {
  'bootstrap/app.php': String.raw`<?php
    use Illuminate\Foundation\Application;
    return Application::configure()
      ->withRouting(web: __DIR__.'/../routes/web.php', api: __DIR__.'/../routes/api.php', apiPrefix: 'v1')
      ->withMiddleware(function ($middleware) { $middleware->alias(['admin' => \App\IsAdmin::class]); });`,
  'app/Photos.php': String.raw`<?php namespace App;
    class IsAdmin { function handle() {} }
    class Home { function __invoke() {} }
    class Photos {
      function __construct() { $this->middleware('signed')->only('destroy'); }
      function index() {} function show() {} function destroy() {} function crop() {}
    }`,
  'routes/web.php': String.raw`<?php
    use Illuminate\Support\Facades\Route;
    Route::get('/', App\Home::class)->name('home');
    Route::prefix('admin')->middleware(['auth', 'admin'])->group(function () { require __DIR__.'/admin.php'; });`,
  'routes/admin.php': String.raw`<?php
    Route::controller(App\Photos::class)->group(function () {
      Route::match(['put', 'post'], 'crop', 'crop')->withoutMiddleware('auth');
    });
    Route::group(['prefix' => 'old', 'namespace' => 'App'], fn () => Route::get('list', 'Photos@index'));`,
  'routes/api.php': String.raw`<?php
    use App\Photos;
    use Illuminate\Support\Facades\Route;
    Route::apiResource('categories.photos', Photos::class)->except(['store', 'update']);
    Route::get('ping', function () {})->middleware('throttle:5');
    Route::get('one/{id}', [Photos::class, 'show']);`,
};

test('groups nest across files, and resources expand', () =>
  expectRoutes(app, [
    'GET / Home.__invoke [web]',
    'PUT /admin/crop Photos.crop [web, admin]',
    'POST /admin/crop Photos.crop [web, admin]',
    'GET /admin/old/list Photos.index [web, auth, admin]',
    'GET /v1/categories/{category}/photos Photos.index [api]',
    'GET /v1/categories/{category}/photos/{photo} Photos.show [api]',
    'DELETE /v1/categories/{category}/photos/{photo} Photos.destroy [api, signed]',
    'GET /v1/ping (inline) [api, throttle:5]',
    'GET /v1/one/{id} Photos.show [api]',
  ]));

test('an alias leads to its middleware class', () =>
  check(app, ['WRAPS app/Photos.php#IsAdmin.handle -> app/Photos.php#/admin/crop']));
