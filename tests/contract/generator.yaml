# The generator knows few media types, and reads these as it would those.
content_type_overrides:
  image/png: application/octet-stream
  image/gif: application/octet-stream
  image/svg+xml: application/octet-stream
  application/x-ndjson: application/octet-stream
  application/openmetrics-text: text/plain
  text/plain: application/octet-stream
