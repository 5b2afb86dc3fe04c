FROM python:3.12-slim AS base
ENV PYTHONUNBUFFERED=1 PIP_NO_CACHE_DIR=1 NUMBA_CACHE_DIR=/var/cache/wordpath
# Any user may write the cache of compiled code, so that the trainer can run as the host's user.
RUN useradd --create-home --uid 1000 wordpath && install -d -m 1777 /var/cache/wordpath
ENTRYPOINT ["wordpath"]

FROM base AS trainer
# PyPI's torch for Linux is a CUDA build of several gigabytes.
RUN pip install torch --index-url https://download.pytorch.org/whl/cpu
COPY . /src
RUN pip install '/src[train,documents,parquet]'
# nltk's command exits with 0 even when a download fails.
RUN python -c "import nltk; nltk.download(['wordnet'], \
    '/usr/local/share/nltk_data', raise_on_error=True)"
# A new volume takes its permissions from this folder.
RUN install -d -m 1777 /var/cache/wordpath/stages
USER wordpath
ENV WORDPATH_CACHE=/var/cache/wordpath/stages
WORKDIR /corpus

FROM base AS service
COPY . /src
RUN pip install /src
USER wordpath
EXPOSE 8000
CMD ["serve", "--host", "0.0.0.0", "--port", "8000"]
