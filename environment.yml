# micromamba create -f environment.yml (or conda env create), then: snakemake --cores all
name: cablp
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11,<3.14
  - numba>=0.61
  - numpy>=2.0
  - scipy>=1.15
  - tqdm>=4.66
  - cvxpy>=1.6
  - ipykernel>=6.29
  - jupytext>=1.16
  - markdown-it-py>=3.0
  - matplotlib-base>=3.9
  - mdit-py-plugins>=0.4
  - nbclient>=0.10
  - pandas>=2.2
  - psutil>=6.0
  - pydantic>=2.7
  - pygments>=2.17
  - pyyaml>=6.0
  - rich>=13.9
  - hypothesis>=6.100
  - pytest>=8.0
  - pytest-xdist>=3.6
  - pip
  - pip:
      - cma>=4.0
      - grimp>=3.14
      - latex2mathml>=3.77
      - nevergrad>=1.0.12
      - pylatexenc>=2.10
      - pyxab>=0.3
      - snakemake[reports]>=9.27,<10
      - snakemake-executor-plugin-slurm>=2.0.3
      - typst>=0.15
      - -e .
