# The server and the browser client. docs/hosting.md says how to run it.
FROM docker.io/library/rust:1.95-bookworm AS build
WORKDIR /source
COPY . .
ENV CARGO_TARGET_DIR=/target
RUN cargo build --release --locked -p hollow-server \
    && scripts/web --out /programs/web \
    && cp /target/release/hollow-server /programs/

# `--build-context programs=DIR` takes these from the folder bin of a release archive, and skips the build.
FROM scratch AS programs
COPY --from=build /programs /

FROM docker.io/library/debian:bookworm-slim
RUN useradd --uid 10001 --user-group --home-dir /data hollow && install -d -o hollow -g hollow /data
COPY --from=programs /hollow-server /usr/local/bin/
COPY --from=programs /web /usr/local/bin/web
USER 10001:10001
# So every command finds the world, at its default path of saves/world.
WORKDIR /data
VOLUME /data
EXPOSE 27460/tcp 27460/udp
HEALTHCHECK --interval=30s --timeout=10s --start-period=5m CMD ["hollow-server", "admin", "health"]
ENTRYPOINT ["hollow-server"]
CMD ["serve"]
