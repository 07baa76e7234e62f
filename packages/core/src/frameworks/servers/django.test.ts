import { expectRoutes } from '../testing/routes.js';

const settings = { 'site/settings.py': `ROOT_URLCONF = "site.urls"\n` };

test('includes join, lists grow, and views tell their methods', () =>
  expectRoutes(
    {
      'site/settings.py': `ROOT_URLCONF = "site.urls"\nMIDDLEWARE = ["django.middleware.common.CommonMiddleware", "blog.views.Audit"]\n`,
      'site/urls.py': `from django.contrib import admin
from django.urls import include, path
BLOG = "blog"
urlpatterns = [path("admin/", admin.site.urls), path("%s/" % BLOG, include("blog.urls"))]
`,
      'blog/urls.py': String.raw`from django.contrib.auth.decorators import login_required
from django.urls import include, path, re_path
from . import views
nested = [path("edit/", login_required(views.Edit.as_view()))]
nested.append(path("like", views.like))
urlpatterns = [path("", views.index), path("<int:pk>/", include((nested, "post")))]
urlpatterns += [re_path(r"^archive/(?P<year>[0-9]{4})(?:/(?P<month>\d+))?\.html$", views.Archive.as_view())]
`,
      'blog/views.py': `from django.views import View
from django.views.decorators.http import require_POST
from django.views.generic import ListView
class Audit: pass
def index(request): pass
@require_POST
def like(request): pass
class Edit(View):
    def get(self, request): pass
    def post(self, request): pass
class Archive(ListView): pass
`,
    },
    [
      '* /blog/ index [Audit]',
      'GET /blog/<int:pk>/edit/ Edit.get [Audit, login_required]',
      'POST /blog/<int:pk>/edit/ Edit.post [Audit, login_required]',
      'POST /blog/<int:pk>/like like [Audit, require_POST]',
      'GET /blog/archive/<year>.html Archive [Audit]',
      'GET /blog/archive/<year>/<month>.html Archive [Audit]',
    ],
  ));

test("REST framework's routers expand view sets and their actions", () =>
  expectRoutes(
    {
      ...settings,
      'site/urls.py': `from django.urls import include, path
from rest_framework import generics, mixins, routers, viewsets
from rest_framework.decorators import action, api_view
from rest_framework_nested.routers import NestedSimpleRouter
class IsOwner: pass
class Users(viewsets.ReadOnlyModelViewSet):
    lookup_field = "name"
    def list(self, request): pass
    @action(detail=True, methods=["post"], url_path="set-password", permission_classes=[IsOwner])
    def password(self, request): pass
    @password.mapping.delete
    def forget(self, request): pass
class Keys(mixins.CreateModelMixin, viewsets.GenericViewSet): pass
class Tags(generics.ListCreateAPIView):
    def create(self, request): pass
@api_view(["PUT"])
def sync(request): pass
router = routers.DefaultRouter()
router.register(r"users", Users)
keys = NestedSimpleRouter(router, "users", lookup="user", trailing_slash=False)
keys.register("keys", Keys)
urlpatterns = [path("api/", include(router.urls)), path("tags", Tags.as_view()), path("sync", sync)] + keys.urls
`,
    },
    [
      'GET /api/users/ Users.list',
      'GET /api/users/<name>/ Users',
      'POST /api/users/<name>/set-password/ Users.password [IsOwner]',
      'DELETE /api/users/<name>/set-password/ Users.forget',
      'POST /users/<user_name>/keys Keys',
      'GET /tags Tags',
      'POST /tags Tags.create',
      'PUT /sync sync',
    ],
  ));
