"""Optional CPU kernels in C, which the installation compiles, and their Python side."""
