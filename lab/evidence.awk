# See lab/evidence. A fault that fails over a quarter of the checks is no evidence for any.

function add(table, check, item) {
	if (!((check, item) in seen))
		table[check] = table[check] (table[check] == "" ? "" : ",") item
	seen[check, item] = 1
}

part == "names" {
	checks[++count] = $1
}

part == "logs" && FNR == 1 {
	target = FILENAME
	sub(/.*\//, "", target)
	sub(/(\.script|\.full)?\.log$/, "", target)
	place = FILENAME ~ /innocence/ ? "model" : target ~ /^qemu-/ ? "QEMU" : \
		target ~ /^kvm-/ ? "KVM" : target ~ /^xen-/ ? "Xen" : "model"
}

part == "logs" {
	sub(/\r+$/, "")
	if (/^ok [0-9]+ - / && !/# SKIP/)
		seen[$4, place] = 1
	else if (/^not ok [0-9]+ - / && place != "model")
		add(real, $5, target)
}

part == "mutation" && $5 == "caught" {
	catchers = split($7, names, " ")
	for (i = 1; i <= catchers && ($7 ~ /:/ || catchers * 4 <= $6); i++) {
		sub(/:.*/, "", names[i])
		add(faults, names[i], $1)
	}
}

END {
	split("model QEMU KVM Xen", places, " ")
	for (i = 1; i <= count; i++) {
		check = checks[i]
		passed = ""
		for (p = 1; p <= 4; p++)
			if ((check, places[p]) in seen)
				passed = passed (passed == "" ? "" : ",") places[p]
		failed = faults[check] (faults[check] != "" && real[check] != "" ? "," : "") real[check]
		printf "%s\t%s\t%s\n", check, passed == "" ? "-" : passed, failed == "" ? "-" : failed
	}
}
