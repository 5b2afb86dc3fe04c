# Docker's classic builder builds every stage that stands before its target, so `trainer` is last.
FROM python:3.12-slim AS installed
COPY . /src
# An older numba drops its cache when a file's time changes, as it does in an image's layers.
RUN python -m venv --without-pip /opt/wordpath \
    && pip --python /opt/wordpath/bin/python install --no-cache-dir /src 'numba>=0.68'

FROM python:3.12-slim AS service
ENV PATH=/opt/wordpath/bin:$PATH PYTHONUNBUFFERED=1 NUMBA_CACHE_DIR=/var/cache/wordpath
RUN useradd --create-home --uid 1000 wordpath
COPY --from=installed /opt/wordpath /opt/wordpath
COPY scripts/compile_kernels.py /opt/wordpath/
# numba reads its cache only if it may write there, and a container may run as any user.
RUN python /opt/wordpath/compile_kernels.py && chmod -R a+rwX /var/cache/wordpath
USER wordpath
EXPOSE 8000
ENTRYPOINT ["wordpath"]
CMD ["serve", "--host", "0.0.0.0", "--port", "8000"]

FROM service AS trainer
USER root
COPY . /src
RUN pip --python /opt/wordpath/bin/python install --no-cache-dir '/src[train,documents,parquet]'
# nltk's command exits with 0 even when a download fails.
RUN python -c "import nltk; nltk.download(['wordnet'], \
    '/usr/local/share/nltk_data', raise_on_error=True)"
# A new volume takes its permissions from this folder.
RUN install -d -m 1777 /var/cache/wordpath/stages
USER wordpath
ENV WORDPATH_CACHE=/var/cache/wordpath/stages
WORKDIR /corpus
