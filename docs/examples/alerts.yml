# Prometheus alerting rules for relays that are scraped as the job "ostraka".
groups:
  - name: ostraka
    rules:
      - alert: RelayDown
        expr: up{job="ostraka"} == 0
        for: 2m
        annotations: { summary: The relay does not answer. }
      - alert: LogStalled
        expr: ostraka_block_age_seconds > 60
        for: 1m
        annotations: { summary: "No block for a minute. Run `ostraka status` to see who is missing." }
      - alert: RelayNotReady
        expr: ostraka_ready == 0
        for: 5m
        annotations: { summary: The relay is behind or abstaining. }
      - alert: PeerMissing
        expr: ostraka_peers < ostraka_relays - 1
        for: 10m
        annotations: { summary: Another relay cannot be reached. }
      - alert: ClockSkew
        expr: abs(ostraka_clock_seconds - timestamp(ostraka_clock_seconds)) > 3
        for: 5m
        annotations: { summary: At 10 s the relay stops voting. Check its time service. }
      - alert: NoKeyShares
        expr: ostraka_key_shares == 0
        for: 15m
        annotations: { summary: The relay neither seals nor decrypts. Restore a backup or renew the shares. }
      - alert: CountStuck
        expr: ostraka_uncounted_polls > 0
        for: 2h
        annotations: { summary: Closed polls have been waiting for their count. }
      - alert: Misbehaviour
        expr: increase(ostraka_misbehaviour_total[15m]) > 0
        annotations: { summary: Another relay broke the protocol. The log names it. }
      - alert: UpgradeDue
        expr: ostraka_agreed_rules > ostraka_known_rules
        annotations:
          { summary: "The rules are about to rise beyond this release, and the relay will stop. Upgrade it." }
      - alert: DiskFilling
        expr: predict_linear(ostraka_disk_free_bytes[1d], 14 * 86400) < 0 or ostraka_disk_free_bytes < 1e9
        for: 1h
        annotations: { summary: The disk is nearly full or will be within two weeks. }
