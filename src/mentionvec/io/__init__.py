"""Files: the HDF5 store, atomic writes, text and tables, downloads and caches."""
