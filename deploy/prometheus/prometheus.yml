# For compose.yml. stack.sh writes its own, with the same rules.
global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files: [rules.yml]

alerting:
  alertmanagers:
    - static_configs:
        - targets: ["alertmanager:9093"]

scrape_configs:
  - job_name: wirelens
    dns_sd_configs:
      - names: [analyze, learners, desk]
        type: A
        port: 9464
