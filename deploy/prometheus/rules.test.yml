# promtool test rules rules.test.yml
rule_files: [rules.yml]

tests:
  - name: a healthy process raises nothing
    interval: 1m
    input_series:
      - {series: 'up{job="wirelens"}', values: 1x800}
      - {series: wirelens_healthy, values: 1x800}
      - {series: 'wirelens_lag_records{stage="analyze"}', values: 0 5000x10 3x800}
      - {series: 'wirelens_lag_records{stage="delivery"}', values: 0 1 0x800}
      - {series: 'wirelens_receiver_set_aside{receiver="slack"}', values: 0x800}
      - {series: 'wirelens_checkpoint_timestamp_seconds{stage="relations"}', values: 0+60x800}
      - {series: 'wirelens_rejected_total{cause="invalid"}', values: 0 3x800}
      - {series: 'wirelens_stories_total{stage="relations"}', values: 0+1x800}
      - {series: 'wirelens_source_up{source="a"}', values: 1 0x5 1x800}
      - {series: 'wirelens_source_quiet{source="a"}', values: 0x800}
    promql_expr_test:
      - {expr: 'count_over_time(ALERTS{alertstate="firing"}[13h])', eval_time: 13h, exp_samples: []}

  - name: each fault raises its own alert
    interval: 1m
    input_series:
      - {series: 'up{job="wirelens"}', values: 0x800}
      - {series: wirelens_healthy, values: 0x800}
      - {series: 'wirelens_lag_records{stage="analyze"}', values: 5000x800}
      - {series: 'wirelens_lag_records{stage="delivery"}', values: 1x800}
      - {series: 'wirelens_receiver_set_aside{receiver="slack"}', values: 1x800}
      - {series: 'wirelens_checkpoint_timestamp_seconds{stage="relations"}', values: 0x800}
      - {series: 'wirelens_rejected_total{cause="invalid"}', values: 0+1x800}
      - {series: 'wirelens_stories_total{stage="relations"}', values: 7x800}
      - {series: 'wirelens_source_up{source="failing"}', values: 0x800}
      - {series: 'wirelens_source_quiet{source="failing"}', values: 1x800}
      - {series: 'wirelens_source_up{source="quiet"}', values: 1x800}
      - {series: 'wirelens_source_quiet{source="quiet"}', values: 1x800}
    promql_expr_test:
      - expr: count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 13h
        exp_samples:
          - {labels: '{alertname="WirelensDown"}', value: 1}
          - {labels: '{alertname="WirelensStalled"}', value: 1}
          - {labels: '{alertname="WirelensFallingBehind"}', value: 1}
          - {labels: '{alertname="WirelensCheckpointOld"}', value: 1}
          - {labels: '{alertname="WirelensRejecting"}', value: 1}
          - {labels: '{alertname="WirelensUndelivered"}', value: 1}
          - {labels: '{alertname="WirelensSetAside"}', value: 1}
          - {labels: '{alertname="WirelensSourceFailing"}', value: 1}
          - {labels: '{alertname="WirelensSourceQuiet"}', value: 1}
          - {labels: '{alertname="WirelensWireQuiet"}', value: 1}

  - name: no target at all counts as down
    interval: 1m
    promql_expr_test:
      - expr: count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 5m
        exp_samples: [{labels: '{alertname="WirelensDown"}', value: 1}]
