command -v node >/dev/null || { echo "node was not found. The user can install Node.js."; exit 127; }
node --cpu-prof --cpu-prof-dir="$out" "$@"
