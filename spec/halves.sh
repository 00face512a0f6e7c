#!/bin/sh
# Runs the busted command that it is given on two halves of the specs, side by side. It then adds up
# their counts.
logs=$(mktemp -d)
trap 'rm -r "$logs"' EXIT

"$@" --output=spec/support/summary.lua spec/lua spec/search > "$logs/1" 2>&1 &
"$@" --output=spec/support/summary.lua spec/gamecalc spec/scripts spec/*_spec.lua > "$logs/2" 2>&1
second=$?
wait $!
first=$?

awk '/^[0-9]+ passed, [0-9]+ failed$/ { passed += $1; failed += $3; next }
  !/^\+*$/
  END { print passed + 0 " passed, " failed + 0 " failed" }' "$logs/1" "$logs/2"
[ $first = 0 ] && [ $second = 0 ]
