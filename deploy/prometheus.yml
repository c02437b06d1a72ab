global:
  scrape_interval: 15s

scrape_configs:
  - job_name: wirelens
    static_configs:
      - targets: ["127.0.0.1:9464"]
