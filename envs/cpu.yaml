# For `snakemake --sdm conda`. conda-forge's hnswlib runs on any x86-64 node, unlike one compiled in place.
channels:
  - conda-forge
dependencies:
  - python=3.11
  - hnswlib=0.8.0
  - pytorch-cpu>=2.11
  - pip
  - pip:
      - gensim==4.4.0
      - h5py==3.16.0
      - indexed-bzip2==1.7.0
      - inflect==7.6.0
      - jinja2==3.1.6
      - matplotlib==3.11.2
      - model2vec==0.13.0
      - numpy==2.4.6
      - openpyxl==3.1.5
      - pandas==3.1.2
      - pyyaml==6.0.5
      - rdflib==7.6.0
      - requests==2.34.2
      - scikit-learn==1.9.1
      - scipy==1.17.1
      - sentencex==1.0.32
      - skeletoken==0.6.1
      - transformers==5.27.1
      - typer==0.29.5
      - xlrd==2.0.2
