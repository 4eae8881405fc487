#!/usr/bin/env bash
# Every check has been seen to pass, and to fail or differ. "make evidence" rewrites the table.
# shellcheck source=selftest/tap.sh
. "$(dirname "$0")/tap.sh"

grep -v '^#' lab/evidence.tsv >"$tmp/rows"
ok "the table has a row for each check, and no other" \
	diff <(build/pmucheck explain | awk '{ print $1 }') <(cut -f 1 "$tmp/rows")
lacks "each has passed somewhere" "$tmp/rows" $'^[^\t]*\t-\t'
lacks "and has failed, or shown in a diff" "$tmp/rows" $'\t-$'

for name in $(cut -f 3 "$tmp/rows" | tr , '\n' | sort -u); do
	[[ -f lab/faults/$name.c || -f lab/variants/$name.c || -f lab/targets/$name.conf ]] ||
		echo "$name"
done >"$tmp/gone"
lacks "by a fault, variant or target that still exists" "$tmp/gone" .

done_testing
