# Give the two receivers your own email, chat or pager settings.
route:
  receiver: operations
  group_by: [alertname]
  routes:
    - matchers: ['alertname =~ "WirelensRelation|WirelensRetraction"']
      receiver: editors
      group_by: [alertname, alert_id]
      group_wait: 0s
      repeat_interval: 720h # one notification for each development

receivers:
  - name: operations
  - name: editors
