# One image for Dataflow's workers and for the Flex Template's launcher. Build it from the
# repository's root. The Beam version must be the one in requirements.lock.
FROM python:3.11-slim

COPY --from=apache/beam_python3.11_sdk:2.79.0 /opt/apache/beam /opt/apache/beam
COPY --from=gcr.io/dataflow-templates-base/python311-template-launcher-base:latest \
    /opt/google/dataflow/python_template_launcher /opt/google/dataflow/python_template_launcher

WORKDIR /cqa
COPY setup.py pyproject.toml requirements.lock README.md ./
COPY cqa_models cqa_models
COPY transforms transforms
COPY pipelines pipelines
RUN pip install --no-cache-dir --constraint requirements.lock ".[minilm]"

COPY deploy/dataflow/launcher.py /template/launcher.py
WORKDIR /template
ENV FLEX_TEMPLATE_PYTHON_PY_FILE=/template/launcher.py
ENTRYPOINT ["/opt/apache/beam/boot"]
