# For the rules that can use a GPU. PyPI's torch brings its own CUDA, and also runs where there is no GPU.
channels:
  - conda-forge
dependencies:
  - python=3.11
  - hnswlib=0.8.0
  - pip
  - pip:
      - chardet==7.8.0
      - h5py==3.16.0
      - huggingface-hub==2.8.0
      - inflect==7.6.0
      - numpy==2.4.6
      - psutil==7.2.2
      - py-horned-owl==2.0.0
      - pyarrow==27.0.0
      - pyoxigraph==0.5.13
      - pyyaml==6.0.5
      - rdflib==7.6.0
      - scipy==1.17.1
      - torch==2.13.0
      - transformers==5.27.1
      - typeguard==4.7.0
      - typer==0.29.5
