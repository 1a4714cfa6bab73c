package dev.sidecar.tools.mutation;

/** What a run of the tests made of a mutant. */
enum Fate {
  SURVIVED("survived"),
  KILLED("killed"),
  TIMED_OUT("timed out"),
  NOT_COMPILED("did not compile"),
  BLOCKED("blocked by the sandbox");

  final String words;

  Fate(String words) {
    this.words = words;
  }
}
