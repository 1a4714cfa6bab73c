name: spring-boot
description: Services with Spring Boot and JPA
tags: [java, kotlin, spring, api, backend, rest, web]
items:
  - content: Inject Spring beans through constructors into final fields, so that a class can be tested without a context.
    type: decision
    domain: backend
  - content: Spring controllers take and return records of their own, and never JPA entities.
    type: constraint
    domain: backend
  - content: Bind settings to validated @ConfigurationProperties records instead of scattering @Value.
    type: decision
    domain: backend
  - content: Spring's @Transactional works through a proxy, so it does nothing on a call from within the same class.
    type: lesson
    domain: database
  - content: By default a checked exception does not roll back a Spring transaction. Name it in rollbackFor.
    type: lesson
    domain: database
  - content: Walking a lazy JPA association in a loop runs one query for each row. Use a fetch join or an entity graph.
    type: lesson
    domain: database
  - content: Turn exceptions into ProblemDetail responses in one @RestControllerAdvice.
    type: decision
    domain: backend
    phase: mvp
  - content: Flyway or Liquibase must own the schema, with spring.jpa.hibernate.ddl-auto set to validate.
    type: constraint
    domain: database
    phase: mvp
  - content: Spring Boot Actuator endpoints other than health must not be reachable without authentication.
    type: constraint
    domain: security
    phase: production
  - content: Set spring.jpa.open-in-view to false, or a request can hold a database connection until its response is written.
    type: decision
    domain: database
    phase: production
