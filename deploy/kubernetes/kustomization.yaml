apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - deployment.yaml
  - service.yaml
  - scaling.yaml
  - cache.yaml
images:
  # Where you pushed the image.
  - name: autochess
    newName: registry.example.com/autochess
    newTag: 0.1.0
