"""Click deselects its 31,000 stress cases, but only after spending most of a run on collecting them."""


def pytest_pycollect_makeitem(obj):
    marks = getattr(obj, "pytestmark", None)
    return [] if isinstance(marks, list) and any(mark.name == "stress" for mark in marks) else None
