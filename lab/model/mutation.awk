# Summarises a mutation run. Input: the list of checks from "pmucheck explain", then results.tsv,
# whose columns are fault, profile, scored (fail, differ or -), area, outcome, number of checks run,
# and the checks that caught it or the reason why none did.
# A fault counts as caught only if it is caught on each of its profiles.

NR == FNR {
	checks[++check_count] = $1
	next
}

{
	if (!($1 in scored))
		faults[++fault_count] = $1
	scored[$1] = $3 != "-"
	if ($5 == "missed") {
		missed[$1] = 1
		misses = misses sprintf("missed  %s on %s%s: %s\n", $1, $2, scored[$1] ? " (scored)" : "", $7)
		next
	}
	catchers = split($7, names, " ")
	differs = $7 ~ /:/ || $3 == "differ"
	if (!differs && catchers * 4 > $6 && whole) {
		printf "broad   %s on %s: fails %d of %d checks\n", $1, $2, catchers, $6
		next
	}
	printf "%-7s %s on %s: %s\n", differs ? "differs" : "caught", $1, $2, $7
	for (i = 1; i <= catchers; i++) {
		sub(/:.*/, "", names[i])
		proven[names[i]] = 1
	}
}

END {
	printf "%s", misses
	for (i = 1; whole && i <= check_count; i++)
		if (!(checks[i] in proven))
			printf "unproven  %s: no narrow fault makes it fail or differ\n", checks[i]
	for (i = 1; i <= fault_count; i++) {
		total[scored[faults[i]]]++
		caught[scored[faults[i]]] += !(faults[i] in missed)
	}
	printf "other faults: %d of %d caught\n", caught[0], total[0]
	printf "caught %d of %d\n", caught[1], total[1]
	exit caught[0] < total[0] || caught[1] * 10 < total[1] * 9
}
