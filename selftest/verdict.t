#!/usr/bin/env bash
# pmucheck verdict: exit statuses, expectations, several boots, damage and limits.
# shellcheck source=selftest/reports/reports.sh
. "$(dirname "$0")/reports/reports.sh"

gives "a clean report passes" 0 '^PASS' verdict clean.log
gives "a failure is named" 1 '^unexpected failure: reload.resumes' verdict guest.log
has "with its basis" out 'architecture: a counter counts on'
has "inconclusive skips are counted" out '4 skipped \(1 inconclusive\)'
gives "no PMU gives 4 and the hints" 4 '^hint: try -cpu host' verdict no-pmu.log
report metal -n -e '1,4p;/on-smi/p' >skips.log
gives "so does a run of skips" 4 'every selected check skipped' verdict skips.log
report guest -e 's/driver=intel/driver=none/' >both.log
gives "1 beats 4" 1 '^FAIL' verdict both.log
{ echo '# host kernel=6.1.0 qemu="7.2 (Debian)"' && cat clean.log; } >hosted.log
gives "host lines are shown" 0 '^host: kernel=6.1.0 qemu="7.2 \(Debian\)"' verdict hosted.log

# expecting DESCRIPTION STATUS REGEX LINE...
expecting() {
	printf '%s\n' 'reassign.shared  # silicon' "${@:4}" >known
	gives "$1" "$2" "$3" verdict guest.log --expect known
}
expecting "a name expects every case" 0 '^expected failure: reload.resumes' reload.resumes
has "the reason is shown" out '^ +silicon'
expecting "a case that is not listed is new" 1 'new cases: counter=1 gate=global$' \
	'reload.resumes counter=0,fixed0'
expecting "lines add up" 0 PASS 'reload.resumes gate=own' 'reload.resumes counter=0,1,2'
expecting "a key that the cases lack expects none" 1 FAIL 'reload.resumes event=cycles'
expecting "an expected failure that passes warns" 0 'warning: count.rate was expected to fail' \
	reload.resumes count.rate
expecting "a reason without # is refused" 2 'known: line 2: "because"' 'reload.resumes because'
expecting "so is a blank in a list" 2 'line 2: "counter=0,"' 'reload.resumes counter=0, 1'
expecting "and a pattern" 2 'line 2: "reload.\*" is not the name' 'reload.*'
printf '\treload.resumes\t# caf\xc3\xa9\r\n\r\nreassign.shared' | iconv -f UTF-8 -t UTF-16 >known
gives "expectations as Notepad saves them" 0 'café' verdict guest.log --expect known

pmucheck verdict guest.log --write-expect written >/dev/null
gives "written expectations accept their run" 0 PASS verdict guest.log --expect written
report guest -e 's/^# failed counter=fixed0/&,fixed1/' >worse.log
gives "and no further case" 1 'new cases: counter=fixed1' verdict worse.log --expect written
pmucheck verdict guest.log --expect known --write-expect known >/dev/null
has "rewriting keeps reasons" known '^reload.resumes counter=0,1 gate=global  # café$'

sed '/^# start freeze.holds/q' clean.log >cut.log
gives "a cut-off report names the check" 2 'cut off while freeze.holds was running' verdict cut.log
gives "and does not pass when lenient" 2 'cut off' verdict cut.log --lenient
pmucheck verdict cut.log --write-expect known >/dev/null 2>&1
has "nor replace expectations" known café
head -n -1 guest.log >unclosed.log
gives "2 beats 1" 2 'cut off after freeze.on-smi' verdict unclosed.log
gives "what is left can fail" 1 FAIL verdict unclosed.log --lenient
sed 's/per-iteration=2/per-iteration=7/' clean.log >damaged.log
gives "a changed byte fails the checksum" 2 'checksum does not match' verdict damaged.log
gives "--lenient judges it, and says so" 0 'judging what is left' verdict damaged.log --lenient
grep -v '^not ok' guest.log >lost.log
gives "lost failures do not pass" 2 'checksum' verdict lost.log --lenient
sed 's/passed=9/passed=8/' clean.log >totals.log
gives "the closing line's totals are checked" 2 'totals' verdict totals.log
report metal -e 's/freeze.holds/count.rate/' >twice.log
gives "a name has one result" 2 'two results for count.rate' verdict twice.log
report metal -e 's/format=1/format=2/' >newer.log
gives "a newer format is refused by name" 2 'has format 2' verdict newer.log --lenient
report metal -e '/^# start count/a# future keyword=1' -e '/^# \(basis\|failed\|expected\)/d' \
	-e 's/^not ok/ok/' >future.log
gives "an unknown keyword is ignored" 0 PASS verdict future.log

cat guest.log clean.log damaged.log cut.log >boots.log
gives "the last complete boot is used" 0 'holds 4 boots; using boot 2' verdict boots.log
gives "--boot picks another" 1 'using boot 1' verdict boots.log --boot 1
gives "even one that is cut off" 2 'freeze.holds was running' verdict boots.log --boot 4
gives "but not one that is missing" 2 'no boot 5' verdict boots.log --boot 5
gives "also where there is only one" 2 'no boot 2' verdict clean.log --boot 2
cat cut.log clean.log >reset.log
gives "a reset in mid-report starts a new boot" 0 'using boot 2' verdict reset.log

report metal -e "5i# note $(printf '%0194d' 0)" >long.log
gives "a line past 200 bytes is refused" 2 'limit of 200 bytes' verdict long.log
sed '2s/.*/1..10001/' clean.log >many.log
gives "so are too many results" 2 'limit of 10000 results' verdict many.log
{ cat cut.log && yes '# step loop 1000000000000000000000000' | head -c 9000000; } >huge.log
gives "and too large a report" 2 'limit of 8 MiB' verdict huge.log
in_64_mb() { (ulimit -v 65536 && pmucheck verdict -); }
ok "100 MB of console fit in 64 MB" in_64_mb < <(head -c 30000000 /dev/zero | tr '\0' x
	yes "$(<guest.log)" | head -c 70000000
	echo && cat clean.log)

gives "an empty log has no verdict" 2 'no report found' verdict /dev/null
gives "a missing log is named" 2 'cannot read absent.log' verdict absent.log
gives "a directory is named" 2 'cannot read \.: Is a directory' verdict .
gives "a bad flag is named" 2 'unknown option --frob' verdict clean.log --frob
gives "a log is never overwritten" 2 'will not be overwritten' verdict clean.log --json clean.log
gives "a full disk is an error" 2 'cannot write /dev/full' verdict clean.log --json /dev/full
gives "--version" 0 '^pmucheck [0-9.]+ ' --version
gives "--help" 0 '^pmucheck diff GROUND-TRUTH' --help
gives "an unknown command is named" 2 'unknown command "frob"' frob
done_testing
