import { expectRoutes } from '../testing/routes.js';

test('blueprints nest, and a prefix at registration replaces their own', () =>
  expectRoutes(
    {
      'shop/__init__.py': `from flask import Flask
def create_app():
    app = Flask(__name__)
    from shop.users import bp as users, admin
    users.register_blueprint(admin)
    app.register_blueprint(users, url_prefix="/api/users")
    @app.get("/health")
    def health(): pass
    return app
`,
      'shop/users.py': `import flask
bp = flask.Blueprint("users", __name__, url_prefix="/ignored")
admin = flask.Blueprint("admin", __name__, url_prefix="/admin")
def login_required(view): return view
def too_late(view): return view
@too_late
@bp.route("/<int:id>", methods=["GET", "PUT"])
@login_required
def show(id): pass
@admin.route("/")
def home(): pass
@bp.before_request
def load(): pass
`,
    },
    [
      'GET /health create_app.health',
      'GET /api/users/<int:id> show [load, login_required]',
      'PUT /api/users/<int:id> show [load, login_required]',
      'GET /api/users/admin/ home [load]',
    ],
  ));

test('view classes and resources answer with the method of each verb', () =>
  expectRoutes(
    {
      'app.py': `from flask import Flask, Blueprint
from flask.views import MethodView
from flask_restful import Api, Resource
app = Flask(__name__)
bp = Blueprint("v1", __name__, url_prefix="/v1")
api = Api(bp)
def guard(view): return view
class Items(MethodView):
    decorators = [guard]
    def get(self): pass
    def post(self): pass
class Todo(Resource):
    def delete(self, id): pass
def about(): pass
app.add_url_rule("/items", view_func=Items.as_view("items"))
app.add_url_rule("/about", "about", about)
app.route("/info")(about)
api.add_resource(Todo, "/todos/<id>")
app.register_blueprint(bp)
`,
    },
    [
      'GET /items Items.get [guard]',
      'POST /items Items.post [guard]',
      'GET /about about',
      'GET /info about',
      'DELETE /v1/todos/<id> Todo.delete',
    ],
  ));

test('each blueprint of a loop keeps its own prefix, in a file with a BOM and CRLF', () =>
  expectRoutes(
    {
      'app.py': `\uFEFFfrom flask import Flask, Blueprint
app = Flask(__name__)
a = Blueprint("a", __name__)
b = Blueprint("b", __name__)
@a.get("/café")
def one(): pass
@b.get("/two")
def two(): pass
for bp, prefix in [(a, "/a"), (b, "/b")]:
    app.register_blueprint(bp, url_prefix=prefix)
for prefix, bp in {"/x": a, "/y": b}.items():
    app.register_blueprint(bp, url_prefix=prefix)
`.replaceAll('\n', '\r\n'),
    },
    ['GET /a/café one', 'GET /b/two two', 'GET /x/café one', 'GET /y/two two'],
  ));
