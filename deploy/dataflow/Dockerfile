# One image for a cluster's workers and for the Flex Template's launcher. Workers need the Python
# and the Beam of whoever submits the job, and build.py passes its own.
ARG PYTHON=3.11
ARG BEAM=2.79.0

FROM --platform=linux/amd64 apache/beam_python${PYTHON}_sdk:${BEAM} AS beam
FROM --platform=linux/amd64 gcr.io/dataflow-templates-base/python311-template-launcher-base AS launcher
FROM --platform=linux/amd64 python:${PYTHON}-slim
ARG BEAM

COPY --from=beam /opt/apache/beam /opt/apache/beam
COPY --from=launcher /opt/google/dataflow/python_template_launcher /opt/google/dataflow/

WORKDIR /cqa
COPY setup.py pyproject.toml requirements.lock README.md ./
COPY cqa_models cqa_models
COPY transforms transforms
COPY pipelines pipelines
RUN sed -i "s/^apache-beam==.*/apache-beam==${BEAM}/" requirements.lock \
    && pip install --no-cache-dir --constraint requirements.lock ".[minilm,s3]"

COPY deploy/dataflow/launcher.py /template/launcher.py
WORKDIR /template
ENV FLEX_TEMPLATE_PYTHON_PY_FILE=/template/launcher.py
ENTRYPOINT ["/opt/apache/beam/boot"]
