from pathlib import Path

from setuptools import find_packages, setup

VERSION = "0.3.0"
OLD_PYTHON = "python_version < '3.12'"
NEW_PYTHON = "python_version >= '3.12'"
INTEL_MAC = "sys_platform == 'darwin' and platform_machine == 'x86_64'"
DASK = ["dask[distributed]", "distributed"]
SPACY = ["spacy>=3.7"]
LARGE = ["torch>=2.6,<3", "transformers>=5,<6", "huggingface-hub"]
PARQUET = ["pyarrow", f"pyarrow<26; {OLD_PYTHON}"]  # later ones need NumPy 2, which Theano cannot use
TABLES = ["matplotlib==3.11.2"]  # another matplotlib would draw the committed figures with other bytes
TRAIN = [
    f"Theano==1.0.5; {OLD_PYTHON}",
    f"numpy<2; {OLD_PYTHON}",
    f"pytensor>=3; {NEW_PYTHON}",
    "scipy",
    "scipy-openblas32",
    "gensim>=4.3",
    *DASK,
    *TABLES,
]

setup(
    name="quotex",
    version=VERSION,
    description="Who said what in news text, and a Theano reproduction of Henriques (2017)",
    long_description=Path("README.md").read_text(encoding="utf-8"),
    long_description_content_type="text/markdown",
    license="MIT",
    license_files=["LICENSE", "NOTICE"],
    python_requires=">=3.11,<3.15",  # ONNX Runtime has no wheel for 3.15
    packages=find_packages(include=["quotex", "quotex.*"]),
    package_data={
        "quotex": [
            "py.typed",
            "settings.toml",
            "models/*",
            "corpora/sample.txt",
            "corpora/labels/*",
            "nn/*.cpp",
            "formats/write/templates/*",
            "joint/train/written/*",
            "text/lang/**/*",
        ]
    },
    exclude_package_data={"": ["*.pyc"]},
    install_requires=[
        "numpy>=1.26",
        "onnx",
        "onnxruntime",
        f"onnxruntime<1.24; {INTEL_MAC}",  # the last release that has a wheel there
        "nltk",
        "tqdm",
        "pooch",
        "requests",
        "chardet>=7.8",
        "dateparser",
        "filelock",
        "jinja2",
        "pypdf[crypto]",
        f"cryptography<49; {INTEL_MAC}",  # later ones have no wheel there
        "python-docx",
        "striprtf",
        "openpyxl",
        "lxml",
        "trafilatura>=2",
    ],
    extras_require={
        "train": TRAIN,
        "tables": TABLES,
        "large": LARGE,
        "parquet": PARQUET,
        "test": ["pytest", "hypothesis", "playwright", "pandas", *PARQUET],
        "lint": ["ruff", "mypy"],
        "dask": DASK,
        "spacy": SPACY,
        "gpu": [f"pytensor==2.34.0; {OLD_PYTHON}", f"jax==0.7.1; {OLD_PYTHON}", f"jax; {NEW_PYTHON}"],
        "qsample": [*SPACY, "scipy", "python-crfsuite"],
        "teacher": ["torch==2.13.0", *LARGE],
        "bench": ["torch==2.13.0", "textacy", "threadpoolctl"],
    },
    entry_points={
        "console_scripts": ["quotex = quotex.cli:main"],
        "spacy_factories": ["quotex = quotex.extraction.spacy_component:make_component"],
    },
    # `build/` is the project's own, so setuptools keeps to a corner of it. It never clears that corner, and the
    # modules that an earlier version left there would go into the wheel.
    options={"build": {"build_base": f"build/setuptools-{VERSION}"}},
)
