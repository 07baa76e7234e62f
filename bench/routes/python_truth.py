"""Prints the routes of a running application as JSON pairs of method and path.

python_truth.py flask|fastapi <module>:<expression>
python_truth.py django            (with DJANGO_SETTINGS_MODULE set)
"""
import importlib
import json
import re
import sys


def application():
    module, expression = sys.argv[2].split(":", 1)
    return eval(expression, vars(importlib.import_module(module)))


def flask_routes():
    for rule in application().url_map.iter_rules():
        # Flask adds the static view, and HEAD and OPTIONS, by itself.
        if rule.endpoint.split(".")[-1] != "static":
            yield from ((method, rule.rule) for method in rule.methods - {"HEAD", "OPTIONS"})


def fastapi_routes(app=None, prefix=""):
    for route in (app or application()).routes:
        endpoint = getattr(route, "endpoint", None)
        if endpoint is None:
            if hasattr(route.app, "routes"):
                yield from fastapi_routes(route.app, prefix + route.path)
        elif not endpoint.__module__.startswith("fastapi."):
            yield from ((method, prefix + route.path) for method in getattr(route, "methods", ["WS"]))


def django_methods(view):
    if hasattr(view, "actions"):
        return [method.upper() for method in view.actions]
    if not hasattr(view, "view_class"):
        return ["*"]
    allowed = set(view.view_class.http_method_names) - {"head", "options"}
    return [method.upper() for method in allowed if hasattr(view.view_class, method)]


def django_routes():
    import django
    from django.urls import get_resolver
    from django.utils.regex_helper import normalize

    def walk(patterns, prefix):
        for one in patterns:
            regex = prefix + one.pattern.regex.pattern.lstrip("^")
            if hasattr(one, "url_patterns"):
                if one.app_name != "admin":
                    yield from walk(one.url_patterns, regex)
                continue
            for template, _ in normalize(regex):
                path = "/" + re.sub(r"%\((\w+)\)s", r"<\1>", template)
                yield from ((method, path) for method in django_methods(one.callback))

    django.setup()
    return walk(get_resolver().url_patterns, "")


readers = {"flask": flask_routes, "fastapi": fastapi_routes, "django": django_routes}
print(json.dumps(sorted(set(readers[sys.argv[1]]()))))
