# shellcheck shell=sh
# The last step of both launchers.

# start_sidecar JAVA_HOME OPTIONS_FILE JAR CACHE ARGUMENT...: becomes Sidecar.
start_sidecar() {
  start_java=$1/bin/java start_options=$2 start_jar=$3 start_cache=$4
  shift 4

  # The JVM takes the encoding of file names from the locale. Sidecar gives its children the old one.
  case ${LC_ALL:-${LC_CTYPE:-${LANG:-}}} in
  *[Uu][Tt][Ff]-8* | *[Uu][Tt][Ff]8*) ;;
  *) [ -d /System/Library ] || export SIDECAR_USER_LC_ALL="${LC_ALL:-}" LC_ALL=C.UTF-8 ;;
  esac

  set -- -cp "$start_jar" dev.sidecar.cli.Main "$@"
  [ ! -f "$start_cache" ] || set -- "-XX:AOTCache=$start_cache" "$@"
  # shellcheck disable=SC2086 # The user's options are meant to be split.
  exec "$start_java" "@$start_options" ${SIDECAR_JAVA_OPTIONS:-} "$@"
}
