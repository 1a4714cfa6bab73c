# shellcheck shell=sh disable=SC2034
# Finds a JDK 25 or later by reading each candidate's release file, without starting it.

# Sets jdk_home and jdk_version if $1 will do.
try_jdk() {
  [ -x "$1/bin/javac" ] && [ -r "$1/release" ] || return 1
  while IFS='="' read -r jdk_key _ jdk_version _; do
    [ "$jdk_key" = JAVA_VERSION ] || continue
    [ "${jdk_version%%[!0-9]*}" -ge 25 ] 2>/dev/null || return 1
    jdk_home=$1
    return 0
  done <"$1/release"
  return 1
}

find_jdk() {
  if [ -n "${SIDECAR_JAVA_HOME:-}" ]; then
    try_jdk "$SIDECAR_JAVA_HOME"
    return
  fi
  for jdk_candidate in "${JAVA_HOME:-}" /usr/lib/jvm/* /usr/lib64/jvm/* /usr/java/* /opt/java/* \
    /Library/Java/JavaVirtualMachines/*/Contents/Home \
    "${HOME:-}"/Library/Java/JavaVirtualMachines/*/Contents/Home \
    /opt/homebrew/opt/openjdk*/libexec/openjdk.jdk/Contents/Home \
    /usr/local/opt/openjdk*/libexec/openjdk.jdk/Contents/Home \
    "${HOME:-}"/.sdkman/candidates/java/* "${HOME:-}"/.jdks/* \
    "${HOME:-}"/.asdf/installs/java/* "${HOME:-}"/.local/share/mise/installs/java/*; do
    if try_jdk "$jdk_candidate"; then return 0; fi
  done
  jdk_candidate=$(command -v javac) && jdk_candidate=$(readlink -f "$jdk_candidate") &&
    try_jdk "${jdk_candidate%/bin/javac}"
}

no_jdk() {
  [ -z "${SIDECAR_JAVA_HOME:-}" ] || echo "sidecar: SIDECAR_JAVA_HOME is not a JDK 25." >&2
  cat >&2 <<'END'
Sidecar needs JDK 25 or later. It need not be your default. Install it with one of:
  sdk install java 25-tem
  brew install --cask temurin@25
  sudo apt install openjdk-25-jdk-headless
or from https://adoptium.net. If it is in an unusual place, set SIDECAR_JAVA_HOME.
END
  exit 1
}
