# shellcheck shell=sh
# Runs the command on standard input, then saves the folder and the exported variables in file $1.
sidecar_state=$1
shift
sidecar_command=$(/usr/bin/env PATH="$PATH:/usr/bin:/bin" cat)
exec </dev/null
sidecar_save() { { printf '%s\0' "$PWD"; /usr/bin/env -0; } >|"$sidecar_state"; }
trap '{ sidecar_save; } 2>/dev/null' EXIT
eval "$sidecar_command"
# Once more, in case the command set an EXIT trap of its own.
{ sidecar_status=$?; set +x; sidecar_save; } 2>/dev/null
exit "$sidecar_status"
