"""The workflow's configuration: typed sections that hold each default, and the reading of users' files into them."""
