apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: autochess
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: autochess }
  minReplicas: 2
  maxReplicas: 20
  metrics:
    # A pod's use cannot pass 100% however long its queue, so the target leaves room to see a rise.
    - type: Resource
      resource:
        name: cpu
        target: { type: Utilization, averageUtilization: 60 }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: autochess
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels:
      app.kubernetes.io/name: autochess
