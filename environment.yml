# For conda, mamba, micromamba and Binder. The list follows pyproject.toml.
name: hiddenpaths
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - beautifulsoup4>=4.13
  - ipykernel>=6.29
  - ipython>=8.24
  - ipywidgets>=8.1
  - joblib>=1.4
  - jupyter_server>=2.14
  - jupyterlab>=4.2
  - llvmlite>=0.44
  - matplotlib-base>=3.9
  - nbclient>=0.10
  - nbformat>=5.10
  - numba>=0.61
  - numpy>=2.0
  - pillow>=10.3
  - pygraphviz>=2
  - python-graphviz>=0.20
  - scipy>=1.13
  - tqdm>=4.66
  - traitlets>=5.14
  - voila>=0.5.11
  - pip
  - pip:
      - --editable .
