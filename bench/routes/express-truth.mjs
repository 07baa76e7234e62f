// Preload it with `node --import`. Once the application listens, it writes the routes in its routers' stacks, and exits.
import { writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { Server } from 'node:net';

const express = createRequire(process.argv[1])('express');
const mounts = new Map();
const mounted = new Set();

// Express keeps only a regular expression of the path at which a router is mounted.
for (const owner of [express.application, express.Router]) {
  const { use } = owner;
  owner.use = function (...args) {
    const path = typeof args[0] === 'string' ? args[0] : '';
    for (const child of args.flat().filter((arg) => arg?.stack || arg?.lazyrouter)) {
      mounts.set(this, [...(mounts.get(this) ?? []), { path, child }]);
      mounted.add(child);
    }
    return use.apply(this, args);
  };
}

function routesOf(router, prefix) {
  const own = ((router._router ?? router).stack ?? []).flatMap(({ route }) =>
    route ? Object.keys(route.methods).flatMap((method) => [route.path].flat().map((path) => [method, path])) : [],
  );
  const tidy = (path) =>
    path.source
      ? `regex:^${prefix.replace(/\/+/g, '/').replace(/\/$/, '')}${path.source.replace(/^\^/, '')}`
      : `${prefix}/${path}`.replace(/\/+/g, '/').replace(/(?<=.)\/$/, '');
  return [
    ...own.map(([method, path]) => [method === '_all' ? '*' : method.toUpperCase(), tidy(path)]),
    ...(mounts.get(router) ?? []).flatMap(({ path, child }) => routesOf(child, `${prefix}/${path}`)),
  ];
}

Server.prototype.listen = () => {
  const roots = [...mounts.keys()].filter((router) => router.lazyrouter && !mounted.has(router));
  writeFileSync(process.env.TRUTH_FILE, JSON.stringify(roots.flatMap((root) => routesOf(root, ''))));
  process.exit(0);
};
