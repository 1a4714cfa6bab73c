passed=0 failed=0
for test in *.ok; do
  [ -f "$test" ] || continue
  if grep -q '^ok' "$test"; then
    passed=$((passed + 1))
  else
    failed=$((failed + 1))
    printf 'not ok 1 - checks_%s\n  error: it says %s\n  ...\n' "${test%.ok}" "$(cat "$test")"
  fi
done
printf '# tests %s\n# pass %s\n# fail %s\n' $((passed + failed)) $passed $failed
[ $failed = 0 ]
