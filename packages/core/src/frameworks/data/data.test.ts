import { graphOf } from '../../testing/check-graph.js';

async function queriesIn(program) {
  const { nodes, edges } = await graphOf(program);
  const queries = edges.filter(({ type }) => type === 'QUERIES');
  return queries
    .map(({ from, to, reason }) => `${nodes[from].name} ${reason} ${nodes[to].name}:${nodes[to].startLine}`)
    .sort();
}

test('Prisma models come from the schema', async () => {
  const found = await queriesIn({
    'prisma/schema.prisma':
      '\uFEFF// model Old {\r\nmodel User {\r\n  id Int @id\r\n}\r\n\r\nmodel BlogPost {\r\n  id Int\r\n}\r\n',
    'a.ts': `import { PrismaClient } from '@prisma/client'; const orm = new PrismaClient();
      export const list = () => orm.blogPost.findMany();
      export const save = (ctx) => ctx.db.$transaction(async (tx) => { await tx.user.count(); await tx.user.update({}); });
      export const other = (stripe, db) => [stripe.user.create({}), db.query.user.findMany(), orm.old.findMany()];`,
  });
  expect(found).toEqual(['list read BlogPost:6', 'save write User:2']);
});

test('Django models', async () => {
  const found = await queriesIn({
    'a.py': `from django.db import models
from django.shortcuts import get_object_or_404
class Base(models.Model): pass
class Post(Base): pass
class Plain:
    objects = []
    def save(self): pass
def read(): return Post.objects.filter(a=1).first()
def find(): return get_object_or_404(Post, pk=1)
def clear(): Post.objects.filter(a=1).delete()
def save(post: Post): post.save()
def other(): Plain.objects.count(1); Plain().save()`,
  });
  expect(found).toEqual(['clear write Post:4', 'find read Post:4', 'read read Post:4', 'save write Post:4']);
});

test('SQLAlchemy models', async () => {
  const found = await queriesIn({
    'a.py': `import sqlalchemy as sa
from sqlalchemy.orm import DeclarativeBase
class Base(DeclarativeBase): pass
class User(Base):
    __tablename__ = "users"
class Plain: pass
def count(session): return session.scalar(sa.select(sa.func.count(User.id)))
def legacy(): return User.query.all()
def add(session): session.add(User())
def drop(db):
    user = db.get(User, 1)
    db.delete(user)
def other(session, seen): session.add(Plain()); seen.add(User())`,
  });
  expect(found).toEqual(['add write User:4', 'count read User:4', 'drop write User:4', 'legacy read User:4']);
});
