apiVersion: apps/v1
kind: Deployment
metadata:
  name: autochess
  labels: &labels
    app.kubernetes.io/name: autochess
spec:
  # No `replicas`: the autoscaler owns the count.
  selector:
    matchLabels: *labels
  strategy:
    rollingUpdate: { maxUnavailable: 0, maxSurge: 25% }
  template:
    metadata:
      labels: *labels
      annotations:
        prometheus.io/scrape: "true"
        prometheus.io/port: "9090"
    spec:
      automountServiceAccountToken: false
      # They would arrive as AUTOCHESS_… variables, among the settings.
      enableServiceLinks: false
      # The drain, and then time to answer what is in flight.
      terminationGracePeriodSeconds: 20
      securityContext:
        runAsNonRoot: true
        runAsUser: 65532
        runAsGroup: 65532
        seccompProfile: { type: RuntimeDefault }
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: *labels
      containers:
        - name: autochess
          image: autochess
          ports:
            - { name: http, containerPort: 8080 }
            - { name: metrics, containerPort: 9090 }
          env:
            - { name: AUTOCHESS_REDIS_URL, value: "redis://autochess-cache:6379" }
            - { name: AUTOCHESS_METRICS_LISTEN, value: "0.0.0.0:9090" }
            - { name: AUTOCHESS_LOG_FORMAT, value: json }
            # Requests keep coming for a moment after SIGTERM, until every node has dropped the pod.
            - { name: AUTOCHESS_DRAIN_MS, value: "5000" }
          envFrom:
            # For AUTOCHESS_API_KEYS and any other setting that is secret.
            - secretRef: { name: autochess, optional: true }
          readinessProbe:
            httpGet: { path: /readyz, port: http }
            periodSeconds: 2
            timeoutSeconds: 2
          livenessProbe:
            httpGet: { path: /healthz, port: http }
            periodSeconds: 10
            timeoutSeconds: 5
          # The service starts a search thread for each CPU of its limit, and a search uses all of one.
          resources:
            requests: { cpu: "2", memory: 512Mi }
            limits: { cpu: "2", memory: 512Mi }
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
          volumeMounts:
            - { name: spool, mountPath: /tmp }
      volumes:
        # Where the unanswered part of a large batch waits.
        - name: spool
          emptyDir: { sizeLimit: 1Gi }
