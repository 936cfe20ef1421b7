# The result cache that the replicas share. One pod with no disk is enough: without it they just search.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: autochess-cache
  labels: &labels
    app.kubernetes.io/name: autochess-cache
spec:
  replicas: 1
  selector:
    matchLabels: *labels
  template:
    metadata:
      labels: *labels
    spec:
      automountServiceAccountToken: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 999
        seccompProfile: { type: RuntimeDefault }
      containers:
        - name: valkey
          image: docker.io/valkey/valkey:8.1-alpine
          command: [valkey-server, --save, "", --maxmemory, 200mb, --maxmemory-policy, allkeys-lfu]
          ports:
            - { name: redis, containerPort: 6379 }
          readinessProbe:
            tcpSocket: { port: redis }
            periodSeconds: 5
          livenessProbe:
            tcpSocket: { port: redis }
          resources:
            requests: { cpu: 100m, memory: 320Mi }
            limits: { memory: 320Mi }
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
---
apiVersion: v1
kind: Service
metadata:
  name: autochess-cache
spec:
  selector:
    app.kubernetes.io/name: autochess-cache
  ports:
    - { name: redis, port: 6379, targetPort: redis }
---
# The cache has no password, so only the replicas may reach it.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: autochess-cache
spec:
  podSelector:
    matchLabels:
      app.kubernetes.io/name: autochess-cache
  policyTypes: [Ingress]
  ingress:
    - from:
        - podSelector:
            matchLabels:
              app.kubernetes.io/name: autochess
      ports:
        - { port: 6379 }
