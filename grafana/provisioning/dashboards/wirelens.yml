apiVersion: 1
providers:
  - name: wirelens
    folder: wirelens
    type: file
    options:
      path: /var/lib/grafana/dashboards
