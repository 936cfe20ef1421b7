ARG RUST_IMAGE=docker.io/library/rust:1.95-slim-bookworm

# The workspace with empty sources. It changes only with the manifests, so what is built on it stays cached.
FROM ${RUST_IMAGE} AS skeleton
WORKDIR /source
COPY . .
RUN set -eu; \
    for file in $(find . -name Cargo.toml -o -name Cargo.lock); do \
        install -D --mode 644 "$file" "/skeleton/$file"; \
    done; \
    echo 'fn main() {}' > /stub.rs; \
    for file in $(find . -path '*/src/main.rs' -o -path '*/src/lib.rs' -o -path './examples/*.rs'); do \
        install -D --mode 644 /stub.rs "/skeleton/$file"; \
    done

FROM ${RUST_IMAGE} AS build
RUN rustup component add llvm-tools
WORKDIR /source
COPY --from=skeleton /skeleton .
RUN cargo build --profile dist --locked --package autochess
COPY . .
RUN deploy/build

# The whole of the image: the command, the C libraries that it loads, the certificates that rediss://
# trusts, their notices, and an empty /tmp.
# The records in status.d tell vulnerability scanners which versions those libraries are.
WORKDIR /image
RUN set -eu; \
    install -D /source/target/dist/autochess usr/local/bin/autochess; \
    install -D --mode 644 --target-directory usr/share/doc/autochess /source/LICENSE-*; \
    install --directory --mode 1777 tmp; \
    mkdir -p var/lib/dpkg/status.d; \
    ldd usr/local/bin/autochess > /libraries; \
    for file in $(grep --only-matching '/[^ ]*' /libraries) /etc/os-release /etc/ssl/certs/ca-certificates.crt; do \
        install -D "$file" "./$file"; \
    done; \
    for package in ca-certificates libc6 libgcc-s1; do \
        dpkg-query --status "$package" > "var/lib/dpkg/status.d/$package"; \
        install -D --mode 644 "/usr/share/doc/$package/copyright" "usr/share/doc/$package/copyright"; \
    done

FROM scratch
COPY --from=build /image /
USER 65532:65532
ENV PORT=8080
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=5s --start-period=5s CMD ["/usr/local/bin/autochess", "healthcheck"]
ENTRYPOINT ["/usr/local/bin/autochess"]
