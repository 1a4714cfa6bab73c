command -v go >/dev/null || { echo "go was not found. The user can install Go."; exit 127; }
# Benchmarks where the package has any, else its tests.
tests=.
if go test -list '^Benchmark' "$@" 2>/dev/null | grep -q '^Benchmark'; then tests='^$'; fi
go test -run "$tests" -bench . -cpuprofile "$out/cpu" -o "$out/test" "$@"
status=$?
[ -s "$out/cpu" ] && go tool pprof -top -unit=ms -nodefraction=0 "$out/test" "$out/cpu" |
  sed -nE 's/^ *([0-9.]+)ms( +[^ ]+){4} +/\1 /p' >"$out/go.txt"
exit $status
