name: fastapi
description: HTTP APIs with FastAPI and Pydantic
tags: [python, api, backend, rest, web]
items:
  - content: Give each FastAPI route separate Pydantic models for its input and its output, so that a private column cannot leak into a response.
    type: decision
    domain: backend
  - content: Split FastAPI routes into one APIRouter for each resource, and keep business rules in functions that know nothing of HTTP.
    type: decision
    domain: backend
  - content: Hand database sessions and the current user to FastAPI routes through Depends; tests then swap them with app.dependency_overrides.
    type: decision
    domain: backend
  - content: A blocking call inside an `async def` FastAPI route stalls every other request. Declare the route with plain `def`, which runs in a thread pool, or use an async client.
    type: lesson
    domain: backend
  - content: Open connection pools in FastAPI's lifespan function. TestClient runs it only when used in a `with` block.
    type: lesson
    domain: testing
  - content: FastAPI settings must come from the environment through one pydantic-settings class, so that a missing value fails at start-up.
    type: constraint
    phase: mvp
  - content: Every change to the database schema needs an Alembic migration, read by a person before it runs.
    type: constraint
    domain: database
    phase: mvp
  - content: CORSMiddleware must list the allowed origins by name wherever credentials are allowed.
    type: constraint
    domain: security
    phase: production
  - content: FastAPI's BackgroundTasks die with the process, so work that must not be lost belongs in a queue.
    type: lesson
    domain: backend
    phase: production
  - content: Every FastAPI route that returns a list must page it, with an upper limit on the page size.
    type: constraint
    domain: backend
    phase: scale
