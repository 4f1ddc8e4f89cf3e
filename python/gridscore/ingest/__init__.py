"""Find the files of the data directory and read each once into typed Parquet."""
