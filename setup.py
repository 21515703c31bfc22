"""The package. Beam also runs this file, to stage the code to a cluster's workers."""

import re
from pathlib import Path

from setuptools import find_packages, setup

HERE = Path(__file__).parent

setup(
    name="cqa-summarizer",
    version=re.findall(r'__version__ = "(.*)"', (HERE / "pipelines/__init__.py").read_text())[0],
    description="One short extractive summary for each question in a question-answering dump",
    long_description=(HERE / "README.md").read_text(encoding="utf-8"),
    long_description_content_type="text/markdown",
    python_requires=">=3.11,<3.14",
    packages=find_packages(include=["cqa_models*", "transforms*", "pipelines*"]),
    package_data={
        "": ["py.typed"],
        "cqa_models.salience": ["weights/**/*"],
        "cqa_models.salience.training": ["chat.txt"],
        "pipelines": ["sample/*"],
        "pipelines.report": ["*.html", "*.css", "*.js"],
    },
    entry_points={"console_scripts": ["cqa = pipelines.cli:main"]},
    install_requires=[
        # The libraries whose internals we use are capped at the releases that were tried.
        "apache-beam>=2.76,<2.80",
        "backports.zstd>=1",
        "gensim>=4.4",
        "google-crc32c>=1.5",
        "indexed-bzip2>=2.1",
        "jinja2>=3.1",
        "markupsafe",
        "matplotlib>=3.9",
        "msgspec>=0.19",
        "nltk>=3.9.1,<3.11",
        "numpy>=2",
        "objsize>=0.7.1,<0.8",
        "pandas>=2.2",
        "psutil>=6",
        "py7zr>=1,<2",
        "pyarrow>=18",
        "pydantic>=2.7",
        "pyromark>=0.9",
        "PyStemmer>=3",
        "regex",
        "sacremoses>=0.1.1",
        "safetensors>=0.5",
        "scikit-learn>=1.6",
        "scipy>=1.15",
        "setuptools>=70",  # Beam builds this package with it, for workers.
        "stopwordsiso>=0.6",
        "tensorboard>=2.20",
        "tensorflow>=2.21,<2.22",
        "tensorflow-transform>=1.21,<1.22",
        "tf-keras>=2.21,<2.22",
        "tfx-bsl>=1.21,<1.22",
        "tqdm>=4.66",
        "turbohtml>=1.21,<2",
    ],
    extras_require={
        "minilm": ["huggingface-hub", "onnx>=1.16", "onnxruntime", "tokenizers>=1"],
        "s3": ["boto3"],
        "dev": [
            "build",
            "gcp-storage-emulator",
            "hypothesis",
            "lxml>=6",
            "markdown-it-py",
            "mypy",
            "playwright",
            "pytest",
            "pytest-xdist",
            "rouge-metric",
            "rouge-score",
            "ruff",
            "sumy",
            "types-psutil",
            "types-regex",
            "types-tqdm",
            "uv",
        ],
    },
)
