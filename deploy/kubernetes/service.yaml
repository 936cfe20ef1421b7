# Point an Ingress or a Gateway at this. The metrics port is left out on purpose.
apiVersion: v1
kind: Service
metadata:
  name: autochess
  labels: &labels
    app.kubernetes.io/name: autochess
spec:
  selector: *labels
  ports:
    - { name: http, port: 80, targetPort: http, appProtocol: http }
