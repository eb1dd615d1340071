"""The routes of a student's phone."""

from starlette.routing import Route

ROUTES: list[Route] = []
