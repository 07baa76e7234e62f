import { expectRoutes } from '../testing/routes.js';

test('prefixes of routers, includes and mounts join, and dependencies count as middleware', () =>
  expectRoutes(
    {
      'app/settings.py': `class Settings:\n    API: str = "/api"\nsettings = Settings()\n`,
      'app/main.py': `from fastapi import Depends, FastAPI
from app import items
from app.settings import settings
class Cors: pass
def token(): pass
def ping(): pass
app = FastAPI()
app.add_middleware(Cors)
@app.middleware("http")
async def timing(request, call_next): pass
app.include_router(items.router, prefix=f"{settings.API}/v1", dependencies=[Depends(token)])
admin = FastAPI()
admin.add_api_route("/ping", ping, methods=["POST"])
app.mount("/admin", admin)
`,
      'app/items.py': `from typing import Annotated
from fastapi import APIRouter, Depends
class Router(APIRouter): pass
router = Router(prefix="/items")
def user(): pass
def db(): pass
def quota(): pass
User = Annotated[str, Depends(user)]
@router.get("")
def index(): pass
@router.put("/{id}/", dependencies=[Depends(quota)])
def save(who: User, session=Depends(db)): pass
@router.websocket("/live")
async def live(socket): pass
`,
    },
    [
      'GET /api/v1/items index [timing, Cors, token]',
      'PUT /api/v1/items/{id}/ save [timing, Cors, token, quota, user, db]',
      'WS /api/v1/items/live live [timing, Cors, token]',
      'POST /admin/ping ping [timing, Cors]',
    ],
  ));

test('values that are made of themselves end the search for a router', () =>
  expectRoutes(
    {
      'app.py': `from fastapi import APIRouter, Depends, FastAPI
def auth(): pass
class Private(APIRouter):
    def __init__(self):
        super().__init__(dependencies=[Depends(auth)])
router = Private()
@router.get("/me")
def me(): pass
FastAPI().include_router(router)
def dig(node, key):
    return dig(node.get(key, 1), key) or dig(node.get(key, 2), key) or dig(node.post(key), key)
`,
    },
    ['GET /me me [auth]'],
  ));
