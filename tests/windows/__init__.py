"""The Windows app under Wine. `.ci/windows` builds it and runs these; plain `pytest` does not."""
