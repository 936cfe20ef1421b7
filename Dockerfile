FROM rust:1.95-slim-bookworm AS build
WORKDIR /source
COPY . .
RUN --mount=type=cache,target=/usr/local/cargo/registry \
    --mount=type=cache,target=/source/target \
    cargo build --release --locked --package autochess \
    && cp target/release/autochess /autochess

# The binary holds the network and the docs page, so it needs only a C library.
FROM gcr.io/distroless/cc-debian12:nonroot
COPY --from=build /autochess /usr/local/bin/autochess
COPY LICENSE-MIT LICENSE-APACHE /usr/share/doc/autochess/
ENV AUTOCHESS_LISTEN=0.0.0.0:8080
EXPOSE 8080
HEALTHCHECK --interval=15s --timeout=5s CMD ["/usr/local/bin/autochess", "healthcheck"]
ENTRYPOINT ["/usr/local/bin/autochess"]
