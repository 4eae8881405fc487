# A LAVA job that boots pmucheck and records a result for each check. See docs/ci.md.
# For a board, replace the deploy and boot actions with those that boot a disk on it.
job_name: pmucheck
device_type: qemu
priority: medium
visibility: public

timeouts:
  job: {minutes: 15}
  action: {minutes: 5}

context:
  arch: arm64
  machine: virt,gic-version=3
  cpu: max
  extra_options: [-icount shift=0]

actions:
- deploy:
    to: tmpfs
    images:
      firmware:
        url: file:///usr/share/qemu-efi-aarch64/QEMU_EFI.fd
        image_arg: -bios {firmware}
      disk:
        # Made by: pmucheck image pmucheck.img end=poweroff
        url: https://example.org/pmucheck.img
        image_arg: -drive if=virtio,format=raw,file={disk}

- boot:
    method: qemu
    media: tmpfs

- test:
    monitors:
    - name: pmucheck
      start: 'TAP version 13'
      end: '# pmucheck done '
      # A skip begins with "ok" too, so the result is taken from its end. LAVA matches as bytes
      # arrive: the last group waits for the whole line.
      pattern: '\n(?=(?:not )?ok \d+ - (?P<test_case_id>[\w.-]+))(?:ok \d+ - \S+ # )?(?P<result>SKIP|not ok|ok)[^\r\n]*(?=[\r\n])'
      fixupdict:
        ok: pass
        not ok: fail
        SKIP: skip
