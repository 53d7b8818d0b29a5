FROM maven:3-eclipse-temurin-17 AS build
WORKDIR /src
COPY . .
# --build-arg RELEASE_OPTIONS=--with-spark adds the Spark module.
ARG RELEASE_OPTIONS
RUN --mount=type=cache,target=/root/.m2 \
    mkdir /opt/tarn && tar -xzf "$(scripts/release $RELEASE_OPTIONS)" -C /opt/tarn --strip-components=1 \
    && rm /opt/tarn/lib/libduckdb_java.so_macos_* /opt/tarn/lib/libduckdb_java.so_windows_*

FROM eclipse-temurin:17-jre
COPY --from=build /opt/tarn /opt/tarn
RUN useradd --system --uid 9030 --user-group --home-dir /var/lib/tarn tarn \
    && install -d -o tarn -g tarn /var/lib/tarn /var/cache/tarn \
    && ln -s /opt/tarn/bin/tarn /usr/local/bin/tarn
USER tarn
WORKDIR /var/lib/tarn

# On this address Tarn refuses to start while root has no password. Give TARN_ROOT_PASSWORD or TARN_ROOT_PASSWORD_FILE.
ENV TARN_HOST=0.0.0.0 XDG_CACHE_HOME=/var/cache/tarn
# The first start archives Tarn's classes for later ones.
RUN tarn --version

VOLUME /var/lib/tarn
EXPOSE 9030 8030
HEALTHCHECK CMD ["bash", "-c", ": </dev/tcp/127.0.0.1/${TARN_HTTP_PORT:-8030}"]
ENTRYPOINT ["tarn"]
CMD ["serve"]
