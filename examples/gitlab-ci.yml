# A GitLab job that runs pmucheck on the QEMU that an earlier job built. See docs/ci.md.
# The runner needs pmucheck installed, and /dev/kvm on a host with a PMU.
pmucheck:
  stage: test
  tags: [kvm-pmu]
  variables:
    PMUCHECK_OPTIONS: --accel kvm --qemu build/qemu-system-x86_64
    KNOWN_FAILURES: tests/pmucheck.expect
  script:
    - pmucheck run $PMUCHECK_OPTIONS --expect "$KNOWN_FAILURES" --log pmucheck.log --timeout 600
  after_script:
    - pmucheck verdict pmucheck.log --expect "$KNOWN_FAILURES" --junit pmucheck.xml || true
  artifacts:
    when: always
    paths: [pmucheck.log]
    reports:
      junit: pmucheck.xml
