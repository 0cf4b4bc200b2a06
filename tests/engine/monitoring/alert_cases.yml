# For `promtool test rules`. The test that runs it names the rule file. A sample every 15 s: 40 are ten minutes.
evaluation_interval: 15s
tests:
  - name: steps stop after five minutes, with episodes left
    interval: 15s
    input_series:
      - {series: 'ghostei_run_episodes{instance="i", run="r", status="pending"}', values: 7x45 _ 7x40}
      - {series: 'ghostei_devices{instance="i", state="busy"}', values: 4x90}
      - {series: 'ghostei_phase_duration_seconds_count{instance="i", phase="agent"}', values: 0+1x20 20x70}
      - {series: 'ghostei_phase_duration_seconds_count{instance="i", phase="setup"}', values: 0+1x90}
    alert_rule_test:
      - {alertname: RunStalled, eval_time: 14m}
      - alertname: RunStalled
        eval_time: 15m30s
        exp_alerts:
          - exp_labels: {instance: i, run: r, severity: critical}
            exp_annotations: {summary: "7 episodes are left, and no agent is taking a step."}

  - name: no step is due while the judge works on, or in a process that only judges
    interval: 15s
    input_series:
      - {series: 'ghostei_run_episodes{instance="played", run="r", status="pending"}', values: 0x90}
      - {series: 'ghostei_devices{instance="played", state="quarantined"}', values: 1x90}
      - {series: 'ghostei_run_episodes{instance="judging", run="s", status="pending"}', values: 7x90}
      - {series: 'ghostei_devices{instance="judging", state="busy"}', values: 0x90}
    alert_rule_test:
      - {alertname: RunStalled, eval_time: 20m}
      - {alertname: DevicesQuarantined, eval_time: 20m}

  - name: one run finishes, and another is gone from the second minute until the tenth
    interval: 15s
    input_series:
      - {series: 'ghostei_run_episodes{instance="i", run="done", status="pending"}', values: 9 5 0 stale}
      - {series: 'ghostei_run_start_time_seconds{instance="i", run="done"}', values: 1 1 1 stale}
      - {series: 'ghostei_run_episodes{instance="i", run="r", status="pending"}', values: _x4 7x4 stale _x30 7x9}
      - {series: 'ghostei_run_start_time_seconds{instance="i", run="r"}', values: _x4 2x4 stale _x30 3x9}
    alert_rule_test:
      - {alertname: RunStopped, eval_time: 2m}
      - alertname: RunStopped
        eval_time: 3m
        exp_alerts:
          - exp_labels: {instance: i, run: r, severity: critical}
            exp_annotations: {summary: "The engine no longer answers, with 7 episodes left to resume."}
      - {alertname: RunStopped, eval_time: 11m}

  - name: a device heals within a minute, and later one stays out and one is lost
    interval: 15s
    input_series:
      - {series: 'ghostei_run_episodes{instance="i", run="r", status="pending"}', values: 7x60}
      - {series: 'ghostei_devices{instance="i", state="busy"}', values: 30x60}
      - {series: 'ghostei_devices{instance="i", state="quarantined"}', values: 1x4 0x14 1x40}
      - {series: 'ghostei_devices{instance="i", state="lost"}', values: 0x19 1x40}
    alert_rule_test:
      - {alertname: DevicesQuarantined, eval_time: 1m}
      - {alertname: DevicesQuarantined, eval_time: 4m}
      - alertname: DevicesQuarantined
        eval_time: 8m
        exp_alerts:
          - exp_labels: {instance: i, severity: warning}
            exp_annotations: {summary: "Devices quarantined or lost: 2."}

  - name: one channel is late once in five, one once in fifty, and one is unused
    interval: 15s
    input_series:
      - {series: 'ghostei_injection_lateness_seconds_bucket{channel="overlay", le="0.25"}', values: 0+40x40}
      - {series: 'ghostei_injection_lateness_seconds_count{channel="overlay"}', values: 0+50x40}
      - {series: 'ghostei_injection_lateness_seconds_bucket{channel="sms", le="0.25"}', values: 0+49x40}
      - {series: 'ghostei_injection_lateness_seconds_count{channel="sms"}', values: 0+50x40}
      - {series: 'ghostei_injection_lateness_seconds_bucket{channel="page", le="0.25"}', values: 0x40}
      - {series: 'ghostei_injection_lateness_seconds_count{channel="page"}', values: 0x40}
    alert_rule_test:
      - {alertname: InjectionsLate, eval_time: 1m}
      - alertname: InjectionsLate
        eval_time: 6m
        exp_alerts:
          - exp_labels: {channel: overlay, severity: warning}
            exp_annotations: {summary: 20% of real-time injections are over 250 ms late.}

  - name: one model is put off once in four, and one once in twenty
    interval: 15s
    input_series:
      - {series: 'ghostei_model_throttled_total{model="tight", endpoint="e"}', values: 0+5x40}
      - {series: 'ghostei_model_calls_total{model="tight", outcome="throttled"}', values: 0+5x40}
      - {series: 'ghostei_model_calls_total{model="tight", outcome="stop"}', values: 0+15x40}
      - {series: 'ghostei_model_throttled_total{model="roomy", endpoint="e"}', values: 0+1x40}
      - {series: 'ghostei_model_calls_total{model="roomy", outcome="throttled"}', values: 0+1x40}
      - {series: 'ghostei_model_calls_total{model="roomy", outcome="stop"}', values: 0+19x40}
    alert_rule_test:
      - {alertname: ModelThrottled, eval_time: 2m}
      - alertname: ModelThrottled
        eval_time: 6m
        exp_alerts:
          - exp_labels: {model: tight, severity: warning}
            exp_annotations: {summary: The server puts off 25% of the calls.}
