python=python3
for own in venv/bin/python .venv/bin/python; do
  if [ -z "$VIRTUAL_ENV" ] && [ -x "$own" ]; then python=$own; fi
done
command -v "$python" >/dev/null || { echo "python3 was not found. The user can install Python 3."; exit 127; }
"$python" -m cProfile -o "$out/stats" "$@"
status=$?
[ -s "$out/stats" ] && "$python" -I -c '
import pstats, sys
for (file, line, name), (_, calls, own, _, _) in pstats.Stats(sys.argv[1]).stats.items():
    place = f"{file}:{line}, " if line else ""
    print(f"{own * 1000:.3f} {name} ({place}calls: {calls})")
' "$out/stats" >"$out/python.txt"
exit $status
