"""li2021's tables and figures that show data instead of scores."""
