command -v cargo >/dev/null || { echo "cargo was not found. The user can install Rust with rustup."; exit 127; }
command -v perf >/dev/null || { echo "perf was not found. It needs Linux, where the user can install linux-perf or linux-tools."; exit 127; }
# As Cargo's runner, perf sees the program and not the build. The clock needs no hardware counters.
runner="['perf','record','--quiet','--no-buildid-cache','-e','cpu-clock:u','-F','999','-o','$out/perf','--']"
CARGO_PROFILE_RELEASE_STRIP=none cargo --config "target.'cfg(all())'.runner=$runner" run --quiet --release "$@"
status=$?
[ -s "$out/perf" ] && perf report -i "$out/perf" --stdio --quiet --fields period,symbol |
  awk '$2 == "[.]" { ms = $1 / 1e6; sub(/^[^]]*\] /, ""); sub(/( +-)* *$/, ""); printf "%.3f %s\n", ms, $0 }' >"$out/rust.txt"
exit $status
