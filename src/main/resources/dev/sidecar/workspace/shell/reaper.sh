# shellcheck shell=sh
# Each line of input lists the process groups that are running. The input ends when Sidecar does,
# even by kill -9, and then so do they. $1 is a scratch folder; $2 records the time of a crash.
trap '' INT HUP QUIT TERM TSTP
groups=
while read -r line; do groups=$line; done
if [ -n "$groups" ]; then
  true >"$2"
  for group in $groups; do kill -s TERM -- "-$group"; done
  sleep 1
  for group in $groups; do kill -s KILL -- "-$group"; done
fi
rm -rf -- "$1"
