import type { Framework } from '../framework.js';
import { aspNet } from './aspnet.js';
import { axum } from './axum.js';
import { chi } from './chi.js';
import { django } from './django.js';
import { express } from './express.js';
import { fastApi } from './fastapi.js';
import { fastify } from './fastify.js';
import { flask } from './flask.js';
import { gin } from './gin.js';
import { hono } from './hono.js';
import { laravel } from './laravel.js';
import { nest } from './nest.js';
import { netHttp } from './net-http.js';
import { next } from './next.js';
import { rails } from './rails.js';
import { spring } from './spring.js';

/** Express and Flask accept the most routers of unknown type, so they come after the others of their language. */
export const SERVERS: readonly Framework[] = [
  nest,
  next,
  fastify,
  hono,
  express,
  django,
  fastApi,
  flask,
  gin,
  chi,
  netHttp,
  spring,
  aspNet,
  axum,
  laravel,
  rails,
];
