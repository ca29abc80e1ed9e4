"""What every other package needs: records, errors, devices, progress and parallel maps."""
