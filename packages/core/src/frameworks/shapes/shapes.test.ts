import fc from 'fast-check';
import { graphOf } from '../../testing/check-graph.js';
import { merged, mismatchOf, OPEN, responseShapeOf } from './shape.js';

/** `{user:{id},tags:[]}`, with `*` after an object that may have further keys. */
function written({ keys, items, isOpen } = {}) {
  const entries = Object.entries(keys ?? {}).map(([key, value]) =>
    value.keys || value.items ? `${key}:${written(value)}` : key,
  );
  return (keys ? `{${entries.sort()}}` : '') + (items ? `[${written(items)}]` : '') + (isOpen ? '*' : '');
}

/** Each path's success, and after ` ! ` its error. */
async function expectShapes(program, expected) {
  const routes = (await graphOf(program)).nodes.filter(({ label }) => label === 'Route');
  const found = routes.map((route) => {
    const { success, error } = responseShapeOf(route);
    return [route.name, written(success) + (error ? ` ! ${written(error)}` : '')];
  });
  expect(Object.fromEntries(found)).toEqual(expected);
}

test('Express: literals, helpers, additions, spreads and declared types', () =>
  expectShapes(
    {
      'a.ts': `import express from 'express'; const app = express();
        interface User { id: number; friends: User[] }
        const fail = (out, code, message) => out.status(code).json({ message });
        app.get('/a', (req, res) => { if (req.no) return fail(res, 404, 'no'); res.json({ rows: req.rows.map((r) => ({ id: r.id })) }); });
        app.get('/b', (req, res) => { const body = { a: 1 }; body.b = 2; res.send(body); });
        app.get('/c', (req, res) => { const body = { a: 1 }; body[req.key] = 2; res.json(body); });
        app.get('/d', (req, res) => res.json({ ...req.user, a: 1 }));
        app.get('/e', async (req, res) => { const user: User = await req.load(); res.json(user); });
        app.get('/f', (req, res) => res.json(req.on ? { a: 1 } : req.other));`,
    },
    {
      '/a': '{rows:[{id}]} ! {message}',
      '/b': '{a,b}',
      '/c': '{a}*',
      '/d': '{a}*',
      '/e': '{friends:[*],id}',
      '/f': '{a}*',
    },
  ));

test('Fastify, Hono, NestJS and Next.js', () =>
  expectShapes(
    {
      'package.json': '{"dependencies":{"next":"15"}}',
      'f.ts': `import Fastify from 'fastify';
        Fastify().get('/f', async (request, reply) => { if (request.no) return reply.code(400).send({ why: 1 }); return { f: 1 }; });`,
      'h.ts': `import { Hono } from 'hono'; new Hono().get('/h', (c) => (c.no ? c.json({ why: 1 }, 404) : c.json({ h: 1 })));`,
      'n.ts': `import { Controller, Get } from '@nestjs/common'; class Dto { n: string }
        @Controller('n') class N { @Get() all(): Promise<Dto[]> { return load(); } }`,
      'app/x/route.ts': `import { NextResponse } from 'next/server';
        export const GET = (request) => (request.no ? NextResponse.json({ why: 1 }, { status: 401 }) : new Response(JSON.stringify({ x: 1 })));`,
    },
    { '/f': '{f} ! {why}', '/h': '{h} ! {why}', '/n': '[{n}]', '/x': '{x} ! {why}' },
  ));

test('Flask, FastAPI and Django', () =>
  expectShapes(
    {
      'f.py': `from flask import Flask, jsonify
app = Flask(__name__)
@app.get("/a")
def a(no):
    if no: return {"why": 1}, 404
    body = {"a": 1}
    body["b"] = 2
    return jsonify(body)
@app.get("/b")
def b(more): return jsonify(a=1, **more)`,
      'p.py': `from fastapi import FastAPI
from pydantic import BaseModel, Field
class Base(BaseModel):
    id: int
class User(Base):
    model_config = ConfigDict(alias_generator=to_camel)
    full_name: str
    kind: str = Field(alias="type")
app = FastAPI()
@app.get("/c", response_model=list[User])
def c(): return [{"id": 1, "secret": 2}]`,
      'urls.py': `from django.urls import path
from django.http import JsonResponse
from rest_framework import serializers
class S(serializers.ModelSerializer):
    class Meta:
        fields = ("id", "name")
def d(request): return JsonResponse({"why": 1}, status=400) if request.no else JsonResponse({"all": S(request.rows, many=True).data})
urlpatterns = [path("d", d)]`,
    },
    { '/a': '{a,b} ! {why}', '/b': '{a}*', '/c': '[{fullName,id,type}]', '/d': '{all:[{id,name}]} ! {why}' },
  ));

test('Gin and net/http', () =>
  expectShapes(
    {
      'a.go': `package main
import ("encoding/json"; "net/http"; "github.com/gin-gonic/gin")
type Base struct { ID int \`json:"id"\` }
type User struct {
  Base
  Name string \`json:"name,omitempty" db:"n"\`
  Secret string \`json:"-"\`
  Plain string
  hidden string
}
func write(w http.ResponseWriter, status int, body any) { w.WriteHeader(status); json.NewEncoder(w).Encode(body) }
func main() {
  gin.Default().GET("/a", func(c *gin.Context) {
    c.JSON(http.StatusNotFound, gin.H{"why": 1})
    body := gin.H{"users": []User{}}
    body["total"] = 1
    c.JSON(200, body)
  })
  http.HandleFunc("/b", func(w http.ResponseWriter, r *http.Request) {
    write(w, 400, map[string]string{"why": "no"})
    write(w, http.StatusOK, &User{Name: "a"})
  })
}`,
    },
    { '/a': '{total,users:[{Plain,id,name}]} ! {why}', '/b': '{Plain,id,name} ! {why}' },
  ));

test('Spring and ASP.NET', () =>
  expectShapes(
    {
      'A.java': `import java.util.*;
        @Data class Pet { @JsonProperty("pet_name") String name; @JsonIgnore String secret; static int count; int getAge() { return 1; } }
        record Page<T>(List<T> items) {}
        class Animal { int legs; } class Cat extends Animal { int lives; }
        @RestController class A {
          @GetMapping("/a") ResponseEntity<Page<Pet>> a() { return load(); }
          @GetMapping("/b") ResponseEntity<?> b(boolean no) {
            if (no) return ResponseEntity.status(404).body(Map.of("why", 1));
            Map<String, Object> body = new HashMap<>(); body.put("b", 1); return ResponseEntity.ok(body); }
          @GetMapping("/c") Animal c() { return load(); } }`,
      'B.cs': `public record Item(int Id, [property: JsonPropertyName("label")] string Name);
        public class Order { public Item First { get; set; } [JsonIgnore] public int Secret { get; set; } }
        [ApiController] public class BController : ControllerBase {
          [HttpGet("/d")] public ActionResult<Order> D() => Load();
          [HttpGet("/e")] public IActionResult E(bool no) { if (no) return NotFound(new { Why = 1 }); return Ok(new { TotalCount = 1 }); } }`,
    },
    {
      '/a': '{items:[{age,pet_name}]}',
      '/b': '{b} ! {why}',
      '/c': '{legs}*',
      '/d': '{first:{id,label}}',
      '/e': '{totalCount} ! {why}',
    },
  ));

test('Axum', () =>
  expectShapes(
    {
      'Cargo.toml': '[package]\nname = "a"',
      'src/main.rs': `use axum::{routing::get, http::StatusCode, Json, Router}; use serde_json::json;
        struct Meta { page_size: u32 }
        #[serde(rename_all = "camelCase")]
        struct User { full_name: String, #[serde(rename = "type")] kind: u8, #[serde(skip)] secret: u8, #[serde(flatten)] meta: Meta }
        async fn a() -> Result<Json<Vec<User>>, StatusCode> { load() }
        async fn b() -> impl IntoResponse { (StatusCode::OK, Json(json!({ "b": { "c": 1 }, "list": ["x", 2] }))) }
        fn main() { Router::new().route("/a", get(a)).route("/b", get(b)); }`,
    },
    { '/a': '[{fullName,page_size,type}]', '/b': '{b:{c},list:[]}' },
  ));

test('Laravel and Rails', () =>
  expectShapes(
    {
      'routes/web.php': `<?php use Illuminate\\Support\\Facades\\Route; use Illuminate\\Http\\Resources\\Json\\JsonResource;
        class UserResource extends JsonResource { function toArray($request): array { return ['id' => $this->id]; } }
        Route::get('/a', function ($no) { if ($no) return response()->json(['why' => 1], 404); $body = ['a' => 1]; $body['b'] = 2; return $body; });
        Route::get('/b', fn ($user) => new UserResource($user));`,
      'config/routes.rb': `Rails.application.routes.draw do\n get '/c', to: 'things#show'\nend`,
      'app/controllers/things_controller.rb': `class ThingsController < ApplicationController
          def show
            return render(json: { why: 1 }, status: :not_found) if params[:no]
            body = { rows: rows.map { |row| { id: row.id } } }
            body[:total] = 1
            render json: body
          end
        end`,
    },
    { '/a': '{a,b} ! {why}', '/b': '{data:{id}}', '/c': '{rows:[{id}],total} ! {why}' },
  ));

const lacks = (success, key, more = {}, error?) =>
  mismatchOf({ success, error }, { path: key.split('.'), filePath: '', line: 1, ...more });

test('which reads are mismatches', () => {
  const user = { keys: { user: { keys: { fullName: {} } } } };
  expect(lacks(user, 'user.name')).toBe('high');
  expect(lacks(user, 'user.name', { isShared: true })).toBe('low');
  expect(lacks(user, 'person.name')).toBeUndefined();
  expect(lacks(user, 'toString')).toBe('high');
  expect(lacks(user, 'message')).toBe('low');
  expect(lacks(user, 'error_text')).toBeUndefined();
  expect(lacks(user, 'error', {}, { keys: { why: {} } })).toBe('low');
  expect(lacks(user, 'why', {}, { keys: { why: {} } })).toBeUndefined();
  expect(lacks(user, 'User', { ignoresCase: true })).toBeUndefined();
  expect(lacks({ keys: { fullName: {} }, mayBeRecased: true }, 'full_name')).toBeUndefined();
  expect(lacks({ items: user }, 'user')).toBe('high');
});

test('a shape that may be open never gives a mismatch', () => {
  const key = fc.constantFrom('a', 'b', '[]');
  const { shape } = fc.letrec((tie) => ({
    shape: fc.oneof(
      { maxDepth: 3 },
      fc.constant({}),
      fc.record({ keys: fc.dictionary(key, tie('shape')) }),
      fc.record({ items: tie('shape') }),
    ),
  }));
  fc.assert(
    fc.property(
      shape,
      fc.array(key, { minLength: 1 }),
      (one, path) => lacks(merged([one, OPEN]), path.join('.')) === undefined,
    ),
    { seed: 7 },
  );
});
