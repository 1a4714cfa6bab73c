name: nextjs
description: Web applications with the Next.js App Router
tags: [react, typescript, javascript, frontend, web, next.js]
items:
  - content: Leave Next.js components on the server, and put 'use client' only on the small ones that need state, effects or browser APIs.
    type: decision
    domain: frontend
  - content: Load data in Server Components directly, and not by calling the same application's route handlers.
    type: decision
    domain: frontend
  - content: Variables named NEXT_PUBLIC_* are copied into the browser bundle at build time, so they must never hold a secret.
    type: constraint
    domain: security
  - content: Props that pass from a Server Component to a Client Component must be serialisable, and the browser can read all of them.
    type: constraint
    domain: frontend
  - content: Rendering the time, a random value or anything from `window` causes a hydration mismatch in Next.js. Read such values in an effect.
    type: lesson
    domain: frontend
  - content: Next.js's redirect() works by throwing, so a surrounding try/catch swallows it.
    type: lesson
    domain: frontend
  - content: Anyone can call a Server Action, so each must check the caller's rights and validate its arguments itself.
    type: constraint
    domain: security
    phase: mvp
  - content: Import 'server-only' in modules that reach the database, so that importing one from client code fails the build.
    type: decision
    domain: security
    phase: mvp
  - content: Next.js caches differently in `next dev`. Check caching with `next build` and `next start`, and revalidate after each write.
    type: lesson
    domain: frontend
    phase: production
  - content: Several self-hosted Next.js instances need a shared cache handler, or they serve different versions of a page.
    type: lesson
    phase: scale
